Dragonfly.dragonflydb.io:
  - {at: spec, pod: .}
  - at: spec.{snapshot,tiering}.persistentVolumeClaimSpec
    claim: .
