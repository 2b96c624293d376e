# inCluster.values are the Helm values of a chart that the operator installs.
Milvus.milvus.io:
  - {version: v1alpha1, at: spec, pod: .}
  - {version: "!v1alpha1", at: spec, pod: components}
  - version: "!v1alpha1"
    at:
      - spec.components.{standalone,proxy,cdc}
      - spec.components.{mix,root,index,data,query}Coord
      - spec.components.{index,data,query,streaming}Node
    pod: .
    override: true
  - version: "!v1alpha1"
    at: spec.components.{dataNode,proxy,queryNode,streamingNode}.groups[]
    pod: .
    inherits: priorityClassName
    override: true

  - {at: spec, if: &etcd "!dependencies.etcd.external", pod: dependencies.etcd.inCluster.values}
  - at: spec
    if: *etcd
    claim: dependencies.etcd.inCluster.values.persistence
    <<: &values {storageClassName: storageClass, size: size}

  - {at: spec, if: &minio "!dependencies.storage.external", pod: dependencies.storage.inCluster.values}
  - {at: spec, if: *minio, claim: dependencies.storage.inCluster.values.persistence, <<: *values}

  - at: spec.dependencies
    if: &kafka [msgStreamType=kafka, "!kafka.external"]
    pod: kafka.inCluster.{values,values.zookeeper}
  - at: spec.dependencies
    if: *kafka
    claim: kafka.inCluster.{values,values.zookeeper}.persistence
    <<: *values

  - at: spec
    if: &pulsar [mode=cluster, "dependencies.msgStreamType!={kafka,woodpecker}", "!dependencies.pulsar.external"]
    pod: dependencies.pulsar.inCluster.values.{zookeeper,bookkeeper,broker,proxy,autorecovery,toolset,pulsar_metadata}
    lacks: priorityClassName
  - at: spec
    if: *pulsar
    claim: dependencies.pulsar.inCluster.values.{zookeeper.volumes.data,bookkeeper.volumes.journal,bookkeeper.volumes.ledgers}
    size: size
  - &standalonePulsar
    at: spec
    if: [mode!=cluster, dependencies.msgStreamType=pulsar, "!dependencies.pulsar.external"]
    unreached: the Pulsar of a standalone Milvus is not in the catalogue
    pod: dependencies.pulsar
  - {<<: *standalonePulsar, pod: null, claim: dependencies.pulsar}

  - at: spec.dependencies.{rocksmq,natsmq,woodpecker}.persistence
    if: enabled
    claim: persistentVolumeClaim.spec

  - {at: spec.dependencies.tei, if: enabled, pod: inCluster.values, lacks: priorityClassName}
  - {at: spec.dependencies.tei, if: enabled, claim: inCluster.values.persistence.persistentVolumeClaim, <<: *values}
