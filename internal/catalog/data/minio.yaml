Tenant.minio.min.io:
  - {at: spec, priorityClassName: priorityClassName}
  - {at: "spec.pools[]", pod: ., inherits: priorityClassName}
  - {at: "spec.pools[].volumeClaimTemplate", claim: spec}
