VMAlert.operator.victoriametrics.com:
  - &pod {at: spec, pod: .}
VMSingle.operator.victoriametrics.com:
  - *pod
  - {at: spec.storage, claim: .}
VMAgent.operator.victoriametrics.com:
  - *pod
  - at: spec.{statefulStorage.volumeClaimTemplate,claimTemplates[]}
    claim: spec
VMAlertmanager.operator.victoriametrics.com:
  - *pod
  - at: spec.{storage.volumeClaimTemplate,claimTemplates[]}
    claim: spec
VMCluster.operator.victoriametrics.com:
  - at: spec.{vminsert,vmselect,vmstorage}
    pod: .
  - at: spec.requestsLoadBalancer
    pod: spec
  - at:
      - spec.{vmselect,vmstorage}.storage.volumeClaimTemplate
      - spec.vmstorage.claimTemplates[]
    claim: spec
  - at: spec.vmselect.claimTemplates[]
    claim: spec
    unreached: the CRD declares no fields there
