RedisSentinel.redis.redis.opstreelabs.in:
  - &pod {at: spec, pod: .}
Redis.redis.redis.opstreelabs.in:
  - *pod
  - &claim {at: spec.storage.volumeClaimTemplate, claim: spec}
RedisReplication.redis.redis.opstreelabs.in:
  - {at: [spec, spec.sentinel], pod: .}
  - *claim
RedisCluster.redis.redis.opstreelabs.in:
  - {at: spec, priorityClassName: priorityClassName}
  - {at: spec, pod: [redisLeader, redisFollower], inherits: priorityClassName}
  - *claim
  - {at: spec.storage.nodeConfVolumeClaimTemplate, claim: spec}
