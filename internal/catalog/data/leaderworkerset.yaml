LeaderWorkerSet.leaderworkerset.x-k8s.io:
  - {at: "spec.leaderWorkerTemplate.{leader,worker}Template.spec", podSpec: .}
  - {at: "spec.leaderWorkerTemplate.volumeClaimTemplates[]", claim: spec}
