TidbCluster.pingcap.com:
  - {at: spec, pod: .}
  - at: spec.{pd,pdms[],ticdc,tidb,tikv,tiproxy,discovery,pump,tiflash}
    pod: .
    override: true
  - at: spec.{pd,pdms[],ticdc,tidb,tikv,tiproxy,pump}
    claim: .
    size: requests.storage
  - at: spec.{pd,pdms[],ticdc,tidb,tikv,tiproxy}.storageVolumes[]
    claim: .
    size: storageSize
  - {at: "spec.tiflash.storageClaims[]", claim: .}
