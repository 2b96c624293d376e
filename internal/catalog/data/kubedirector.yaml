KubeDirectorCluster.kubedirector.hpe.com:
  - at: spec.roles[]
    pod: .
    nodeAffinity: affinity.nodeAffinity
    lacks: [tolerations, priorityClassName]
  # Creating storage would turn persistence on.
  - at: spec.roles[].{storage,blockStorage}
    claim: .
    size: size
KubeDirectorApp.kubedirector.hpe.com: []
