Workflow.argoproj.io: &workflow
  - {at: spec, pod: ., priorityClassName: podPriorityClassName}
  - {at: "spec.{templates[],templateDefaults}", pod: ., override: true}
  - {at: "spec.volumeClaimTemplates[]", claim: spec}
WorkflowTemplate.argoproj.io: *workflow
CronWorkflow.argoproj.io:
  - {at: spec.workflowSpec, pod: ., priorityClassName: podPriorityClassName}
  - {at: "spec.workflowSpec.{templates[],templateDefaults}", pod: ., override: true}
  - {at: "spec.workflowSpec.volumeClaimTemplates[]", claim: spec}
