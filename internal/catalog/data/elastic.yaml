Elasticsearch.elasticsearch.k8s.elastic.co:
  - {at: "spec.nodeSets[]", podSpec: podTemplate.spec}
  - {at: "spec.nodeSets[].volumeClaimTemplates[]", claim: spec}
  - at: spec.nodeSets[]
    if: ["!volumeClaimTemplates[]", "podTemplate.spec.volumes[].name!=elasticsearch-data"]
    claim: volumeClaimTemplates[elasticsearch-data]
    unreached: the operator adds this claim itself unless volumeClaimTemplates is given
