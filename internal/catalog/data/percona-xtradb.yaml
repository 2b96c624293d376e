PerconaXtraDBCluster.pxc.percona.com:
  - at: spec.{pxc,haproxy,proxysql}
    pod: .
    nodeSelector: nodeSelector
    nodeAffinity: affinity.advanced.nodeAffinity
  - at: spec.backup.storages.*
    pod: .
  - at:
      - spec.{pxc,haproxy,proxysql}.volumeSpec.persistentVolumeClaim
      - spec.backup.storages.*.volume.persistentVolumeClaim
    claim: .
  - at: spec.{pxc,haproxy,proxysql}.sidecarPVCs[]
    claim: spec
