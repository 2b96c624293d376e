AutoscalingRunnerSet.actions.github.com:
  - {at: spec.template.spec, podSpec: .}
  - {at: spec, podSpec: listenerTemplate.spec, seed: {containers: []}}
