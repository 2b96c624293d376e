CephCluster.ceph.rook.io:
  - at: spec
    pod: .
    nodeAffinity: placement.all.nodeAffinity
    tolerations: placement.all.tolerations
    priorityClassName: priorityClassNames.all
  # A daemon's own affinity and class replace those of `all`; tolerations add up.
  - at: spec.placement.*
    pod: .
    nodeAffinity: nodeAffinity
    inherits: [tolerations, priorityClassName]
    override: true
  - at: spec.priorityClassNames.*
    priorityClassName: .
    override: true
  - at: spec.storage.storageClassDeviceSets[]
    pod: .
    nodeAffinity: placement.nodeAffinity
    tolerations: placement.tolerations
    inherits: priorityClassName
  - at: spec.storage.storageClassDeviceSets[].preparePlacement
    pod: .
    nodeAffinity: nodeAffinity
    inherits: priorityClassName
  # These back Ceph itself, so their class must not be one that Ceph serves.
  - at:
      - spec.{mon,mon.zones[],mon.stretchCluster.zones[]}.volumeClaimTemplate
      - spec.{storage,storage.nodes[],storage.storageClassDeviceSets[]}.volumeClaimTemplates[]
    claim: spec
CephFilesystem.ceph.rook.io:
  - &daemon
    at: spec.metadataServer
    pod: .
    nodeAffinity: placement.nodeAffinity
    tolerations: placement.tolerations
CephObjectStore.ceph.rook.io:
  - {<<: *daemon, at: spec.gateway}
