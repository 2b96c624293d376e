ScaledJob.keda.sh:
  - {at: spec.jobTargetRef.template.spec, podSpec: .}
