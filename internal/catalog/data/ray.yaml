RayCluster.ray.io:
  - at: spec.{headGroupSpec,workerGroupSpecs[]}.template.spec
    podSpec: .
  - {at: spec.gcsFaultToleranceOptions.storage, claim: ., size: size}
RayJob.ray.io:
  - at:
      - spec.rayClusterSpec.{headGroupSpec,workerGroupSpecs[]}.template.spec
      - spec.submitterPodTemplate.spec
    podSpec: .
  - at: spec
    if: ["!submitterPodTemplate.spec", "submissionMode!={HTTP,Interactive,Sidecar}Mode"]
    pod: submitterPodTemplate
    unreached: the operator makes the submitter pod itself unless submitterPodTemplate is given
  - {at: spec.rayClusterSpec.gcsFaultToleranceOptions.storage, claim: ., size: size}
RayService.ray.io:
  - at: spec.rayClusterConfig.{headGroupSpec,workerGroupSpecs[]}.template.spec
    podSpec: .
  - {at: spec.rayClusterConfig.gcsFaultToleranceOptions.storage, claim: ., size: size}
