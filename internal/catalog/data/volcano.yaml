Job.batch.volcano.sh:
  - {at: spec, priorityClassName: priorityClassName}
  - {at: "spec.tasks[].template.spec", podSpec: .}
  - {at: "spec.volumes[].volumeClaim", claim: .}
