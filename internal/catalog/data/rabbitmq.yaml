RabbitmqCluster.rabbitmq.com:
  - at: spec
    pod: .
    nodeSelector: override.statefulSet.spec.template.spec.nodeSelector
    priorityClassName: override.statefulSet.spec.template.spec.priorityClassName
    seed: {override.statefulSet.spec.template.spec.containers: []}
  - at: spec.override.statefulSet.spec.template.spec
    tolerations: tolerations
    override: true
  - {at: spec, claim: persistence, size: storage}
  - {at: "spec.override.statefulSet.spec.volumeClaimTemplates[]", claim: spec}
