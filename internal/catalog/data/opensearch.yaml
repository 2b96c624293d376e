OpenSearchCluster.opensearch.opster.io:
  - &pods {at: ["spec.nodePools[]", spec.dashboards], pod: .}
  - &bootstrap {at: spec, pod: bootstrap}
  - {at: spec.security.config, pod: updateJob, lacks: [nodeSelector, tolerations]}
  - &claim
    at: spec.nodePools[]
    if: persistence.pvc
    claim: .
    storageClassName: persistence.pvc.storageClass
    claimSpec: persistence.pvc
    size: diskSize
  # The default claim. Once persistence exists, accessModes is no longer defaulted.
  - &defaultClaim
    <<: *claim
    if: "!persistence"
    seed: {persistence.pvc.accessModes: [ReadWriteOnce]}
OpenSearchCluster.opensearch.org:
  - *pods
  - *bootstrap
  - {at: spec.security.config, pod: updateJob}
  - *claim
  - *defaultClaim
  - {at: spec, claim: bootstrap, storageClassName: storageClass, size: diskSize}
