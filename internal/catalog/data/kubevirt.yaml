VirtualMachine.kubevirt.io:
  - {at: spec.template.spec, pod: .}
  - &importer
    at: spec.dataVolumeTemplates[].spec
    pod: .
    lacks: [nodeSelector, tolerations]
  - {at: "spec.dataVolumeTemplates[].spec.{pvc,storage}", claim: .}
DataVolume.cdi.kubevirt.io:
  - {<<: *importer, at: spec}
  - {at: "spec.{pvc,storage}", claim: .}
