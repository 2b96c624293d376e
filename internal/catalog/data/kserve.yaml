InferenceService.serving.kserve.io:
  - at: spec.{predictor,predictor.workerSpec,transformer,explainer}
    podSpec: .
