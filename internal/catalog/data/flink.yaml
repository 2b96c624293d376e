FlinkDeployment.flink.apache.org:
  - {at: spec, podSpec: podTemplate.spec}
  - {at: "spec.{jobManager,taskManager}", podSpec: podTemplate.spec, override: true}
