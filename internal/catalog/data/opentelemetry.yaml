OpenTelemetryCollector.opentelemetry.io:
  - {at: spec, if: mode=daemonset, pod: ., everyNode: true}
  # A sidecar has no pod of its own. The CRD's validation rules fail on these fields if mode is unset.
  - {at: spec, if: "mode!={sidecar,daemonset}", pod: ., seed: {mode: deployment}}
  - {at: spec.targetAllocator, if: enabled, pod: ., lacks: priorityClassName}
  - {at: spec.targetAllocator, nodeSelector: nodeSelector, tolerations: tolerations}
  - {at: "spec.volumeClaimTemplates[]", claim: spec}
