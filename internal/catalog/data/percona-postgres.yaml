PerconaPGCluster.pgv2.percona.com:
  - at:
      - spec.{instances[],proxy.pgBouncer}
      - spec.{backups.pgbackrest.restore,dataSource.pgbackrest,dataSource.postgresCluster}
    pod: .
    nodeAffinity: affinity.nodeAffinity
  - at: spec.backups.pgbackrest
    pod: [jobs, repoHost]
    nodeAffinity: affinity.nodeAffinity
  - at: spec.dataSource.volumes.{pgBackRest,pgData,pgWAL}Volume
    pod: .
    lacks: [nodeSelector, priorityClassName]
  - at:
      - spec.instances[].{dataVolumeClaimSpec,walVolumeClaimSpec,tablespaceVolumes[].dataVolumeClaimSpec}
      - spec.backups.pgbackrest.repos[].volume.volumeClaimSpec
    claim: .
  - at: spec.{instances[],proxy.pgBouncer,backups.pgbackrest.repoHost}.sidecarPVCs[]
    claim: spec
