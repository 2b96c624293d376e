# Milvus with Pulsar. The two labels alone place all 14 workloads, those of the subcharts too.
nodeSelector:
  node-type: cpu
  region: hangzhou

# Ledgers and MinIO need room, not speed.
storageClassName: sc-pd-standard

rules:
  - name: fast-disks
    match:
      - {chart: etcd}
      - {name: "*-zookeeper", claim: "*-data"}
      - {name: "*-bookie", claim: "*-journal"}
    storageClassName: sc-pd-ssd
