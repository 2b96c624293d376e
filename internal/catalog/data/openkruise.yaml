CloneSet.apps.kruise.io: &stateful
  - {at: spec.template.spec, podSpec: .}
  - {at: "spec.volumeClaimTemplates[]", claim: spec}
StatefulSet.apps.kruise.io: *stateful
DaemonSet.apps.kruise.io:
  - {at: spec.template.spec, podSpec: ., everyNode: true}
