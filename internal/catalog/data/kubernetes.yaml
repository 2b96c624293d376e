# Kubernetes' own kinds, in every API group that they have had.
Pod:
  - {at: spec, podSpec: .}
PodTemplate:
  - {at: template.spec, podSpec: .}
ReplicationController: &controller
  - &template {at: spec.template.spec, podSpec: .}
ReplicaSet.apps: *controller
ReplicaSet.extensions: *controller
Deployment.apps: *controller
Deployment.extensions: *controller
Job.batch: *controller
Job.extensions: *controller
StatefulSet.apps:
  - *template
  - {at: "spec.volumeClaimTemplates[]", claim: spec}
DaemonSet.apps: &daemons
  - {<<: *template, everyNode: true}
DaemonSet.extensions: *daemons
CronJob.batch:
  - {at: spec.jobTemplate.spec.template.spec, podSpec: .}
PersistentVolumeClaim:
  - {at: ., claim: spec}
