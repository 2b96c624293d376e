Kafka.kafka.strimzi.io:
  - &pod
    at: spec.{kafka,entityOperator,cruiseControl,kafkaExporter}
    pod: template.pod
    nodeAffinity: affinity.nodeAffinity
  - {<<: *pod, version: v1beta2, at: spec.zookeeper}
  - &claim
    version: v1beta2
    at: spec.{kafka.storage,kafka.storage.volumes[],zookeeper.storage}
    if: type=persistent-claim
    claim: .
    storageClassName: class
    size: size
KafkaNodePool.kafka.strimzi.io:
  - {<<: *pod, at: spec.template.pod, pod: .}
  - at: spec
    if: "!template.pod"
    pod: template.pod
    follows: strimzi.io/cluster
    unreached: it takes the Kafka's pod template, and creating its own would hide all of that one
  - {<<: *claim, version: null, at: "spec.{storage,storage.volumes[]}"}
KafkaConnect.kafka.strimzi.io:
  - {<<: *pod, at: spec}
  - {<<: *pod, at: spec, if: build, pod: template.buildPod}
