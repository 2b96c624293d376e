Prometheus.monitoring.coreos.com: &server
  - {at: spec, pod: .}
  # Creating the template would replace an emptyDir with a claim that has no size.
  - {at: spec.storage.volumeClaimTemplate, claim: spec}
PrometheusAgent.monitoring.coreos.com: *server
Alertmanager.monitoring.coreos.com: *server
ThanosRuler.monitoring.coreos.com: *server
