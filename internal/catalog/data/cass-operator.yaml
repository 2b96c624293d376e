CassandraDatacenter.cassandra.datastax.com:
  # spec.nodeSelector and spec.tolerations overwrite those in podTemplateSpec.
  - at: spec
    pod: .
    priorityClassName: podTemplateSpec.spec.priorityClassName
    seed: {podTemplateSpec.spec.containers: []}
  - at: spec.storageConfig.{cassandraDataVolumeClaimSpec,additionalVolumes[].pvcSpec}
    claim: .
