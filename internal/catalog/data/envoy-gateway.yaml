# A Deployment and a DaemonSet exclude each other.
EnvoyProxy.gateway.envoyproxy.io:
  - {at: spec.provider.kubernetes, if: "!envoyDaemonSet", pod: envoyDeployment.pod}
  - {at: spec.provider.kubernetes.envoyDaemonSet, pod: pod, everyNode: true}
