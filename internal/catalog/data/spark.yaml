SparkApplication.sparkoperator.k8s.io:
  # The webhook refuses a nodeSelector at both levels.
  - {at: spec, if: nodeSelector.*, nodeSelector: nodeSelector}
  - {at: spec, if: nodeSelector.*, pod: [driver, executor], inherits: nodeSelector}
  - {at: spec, if: "!nodeSelector.*", pod: [driver, executor]}
  - {at: "spec.{driver,executor}.template.spec", podSpec: ., override: true}
