PipelineRun.tekton.dev:
  - {version: "!v1beta1", at: spec, pod: taskRunTemplate.podTemplate}
  - {version: "!v1beta1", at: "spec.taskRunSpecs[]", pod: podTemplate, override: true}
  - {version: v1beta1, at: spec, pod: podTemplate}
  - {version: v1beta1, at: "spec.taskRunSpecs[]", pod: taskPodTemplate, override: true}
  - {at: "spec.workspaces[].volumeClaimTemplate", claim: spec}
