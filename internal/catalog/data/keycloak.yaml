Keycloak.k8s.keycloak.org:
  - at: spec
    pod: .
    nodeSelector: unsupported.podTemplate.spec.nodeSelector
    nodeAffinity: scheduling.affinity.nodeAffinity
    tolerations: scheduling.tolerations
    priorityClassName: scheduling.priorityClassName
  - at: spec.{import.scheduling,update.scheduling,unsupported.podTemplate.spec}
    tolerations: tolerations
    priorityClassName: priorityClassName
    override: true
