ClickHouseInstallation.clickhouse.altinity.com:
  - {at: "spec.templates.podTemplates[]", podSpec: spec}
  - {at: "spec.templates.volumeClaimTemplates[]", claim: spec}
  # A host takes the nearest podTemplate that is named on the way up from it.
  - &untemplated
    at: spec
    if: [&unnamed "!^{,defaults.}templates.podTemplate", "!configuration.clusters[]"]
    pod: .
    unreached: its hosts name no podTemplate
  - <<: *untemplated
    at: spec.configuration.clusters[]
    if: [*unnamed, "!layout.{shards,replicas}[]"]
  - <<: *untemplated
    at: spec.configuration.clusters[].layout.{shards[],replicas[],shards[].replicas[],replicas[].shards[]}
    if: [*unnamed, "!{shards,replicas}[]"]
