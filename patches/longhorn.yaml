# Longhorn for everything, with classes of their own for databases and for models.
# One file serves every release, so a rule that matches nothing in one is no news.
storageClassName: longhorn

rules:
  - name: databases
    match: {kind: Cluster.postgresql.cnpg.io}
    storageClassName: longhorn-cnpg
    allow: [unmatched-rule]
  - name: gpu-workloads
    match: {name: [llm-*, comfyui*]}
    nodeSelector: {kubernetes.io/hostname: worker-1}
    storageClassName: longhorn-llm-local
    allow: [unmatched-rule]
