Rollout.argoproj.io:
  # With workloadRef the pods are those of a Deployment, and a template must not be created.
  - {at: spec, if: template.spec, podSpec: template.spec}
