Grafana.grafana.integreatly.org:
  - {at: spec, if: "!external", podSpec: deployment.spec.template.spec}
  # Its presence is what creates the claim.
  - {at: spec.persistentVolumeClaim, claim: spec}
