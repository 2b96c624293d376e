Service.serving.knative.dev:
  - at: spec.template.spec
    pod: .
    unreached: Knative's webhook refuses these fields until its kubernetes.podspec-* feature flags are on
