DeploymentConfig.apps.openshift.io:
  - {at: spec.template.spec, podSpec: .}
