postgresql.acid.zalan.do:
  - at: spec
    pod: .
    nodeAffinity: nodeAffinity
    priorityClassName: podPriorityClassName
  - at: spec.volume
    claim: .
    storageClassName: storageClass
    size: size
