Rollout.argoproj.io:
  - {at: spec.template.spec, podSpec: .}
  # With workloadRef the pods are those of a Deployment, and a template must not be created.
  - at: spec
    if: ["!workloadRef", "!template.spec"]
    pod: template.spec
    unreached: it has neither a template nor a workloadRef
