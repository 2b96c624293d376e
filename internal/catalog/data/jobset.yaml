JobSet.jobset.x-k8s.io:
  - {at: "spec.replicatedJobs[].template.spec.template.spec", podSpec: .}
  - {at: "spec.volumeClaimPolicies[].templates[]", claim: spec}
