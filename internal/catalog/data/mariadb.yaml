MariaDB.k8s.mariadb.com:
  - {at: spec, pod: .}
  - {at: spec.metrics, pod: exporter}
  - at: spec.{bootstrapFrom,replication.replica.bootstrapFrom}
    pod: restoreJob
    lacks: priorityClassName
  # Both are written: if they differ, the operator rebuilds the template.
  - {at: spec.storage, claim: ., size: size, claimSpec: volumeClaimTemplate}
  - at:
      - spec.{storage,galera.config,volumes[].ephemeral}.volumeClaimTemplate
      - spec.bootstrapFrom.stagingStorage.persistentVolumeClaim
    claim: .
