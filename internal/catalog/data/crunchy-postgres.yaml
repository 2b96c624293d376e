PostgresCluster.postgres-operator.crunchydata.com:
  - at:
      - spec.{instances[],proxy.pgBouncer,userInterface.pgAdmin}
      - spec.{backups.pgbackrest.restore,dataSource.pgbackrest,dataSource.postgresCluster}
    pod: .
    nodeAffinity: affinity.nodeAffinity
  - at: spec.backups.pgbackrest
    pod: [jobs, repoHost]
    nodeAffinity: affinity.nodeAffinity
  - at:
      - spec.instances[].{dataVolumeClaimSpec,walVolumeClaimSpec,tablespaceVolumes[].dataVolumeClaimSpec,volumes.temp}
      - spec.backups.pgbackrest.repos[].volume.volumeClaimSpec
      - spec.userInterface.pgAdmin.dataVolumeClaimSpec
    claim: .
