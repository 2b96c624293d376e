# KubeDirector roles have node affinity and a class, but no tolerations or priority.
# Each role is also held to its KubeDirectorApp's own minStorage, if that is in the input or inventory.
rules:
  - name: virtual-clusters
    match: {kind: KubeDirectorCluster}
    nodeSelector: {pool: data}
    storageClassName: sc-pd-standard
    minStorage: {size: 10Gi, ephemeralModeSupported: true}
  - name: cassandra-keeps-its-data
    match: {kind: KubeDirectorCluster, name: cassandra*}
    storageClassName: sc-pd-ssd
    minStorage: {size: 40Gi}
    allow: [unmatched-rule]
