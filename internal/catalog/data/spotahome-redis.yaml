RedisFailover.databases.spotahome.com:
  - {at: spec, pod: [redis, sentinel]}
  - {at: spec.redis.storage.persistentVolumeClaim, claim: spec}
