# The ZooKeeper operator reads spec.persistence.spec.storageClassName. A chart that writes
# spec.persistence.storageClassName gets the default class without a word; this puts it right.
rules:
  - name: zookeeper-on-efs
    match: {kind: ZookeeperCluster}
    storageClassName: efs-sc
