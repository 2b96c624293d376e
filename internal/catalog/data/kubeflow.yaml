PyTorchJob.kubeflow.org:
  - {at: spec.pytorchReplicaSpecs.*.template.spec, podSpec: .}
