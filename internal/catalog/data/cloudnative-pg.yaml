Cluster.postgresql.cnpg.io:
  - at: spec
    pod: .
    nodeSelector: affinity.nodeSelector
    tolerations: affinity.tolerations
  # storageClass beats pvcTemplate.storageClassName.
  - &storage
    at: spec.{storage,walStorage}
    claim: .
    storageClassName: storageClass
    size: size
    claimSpec: pvcTemplate
  - <<: *storage
    at: spec.tablespaces[]
    if: storage
    claim: storage
  - at: spec.ephemeralVolumeSource.volumeClaimTemplate
    claim: spec
Pooler.postgresql.cnpg.io:
  - at: spec
    podSpec: template.spec
    seed: {containers: []}
