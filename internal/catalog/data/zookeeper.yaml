ZookeeperCluster.zookeeper.pravega.io:
  - at: spec
    pod: pod
    lacks: priorityClassName
  # Persistence is the default, so creating it switches nothing on.
  - at: spec
    if: storageType!=ephemeral
    claim: persistence.spec
