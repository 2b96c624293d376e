PerconaServerMongoDB.psmdb.percona.com:
  - at:
      - spec.{replsets[],sharding.configsvrReplSet}{,.arbiter,.hidden,.nonvoting}
      - spec.sharding.mongos
    pod: .
    nodeSelector: nodeSelector
    nodeAffinity: affinity.advanced.nodeAffinity
  - at: spec.{replsets[],sharding.configsvrReplSet}{,.hidden,.nonvoting}.volumeSpec.persistentVolumeClaim
    claim: .
  - at:
      - spec.{replsets[],sharding.configsvrReplSet}{,.arbiter,.hidden,.nonvoting}.sidecarPVCs[]
      - spec.sharding.mongos.sidecarPVCs[]
    claim: spec
