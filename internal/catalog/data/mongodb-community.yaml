MongoDBCommunity.mongodbcommunity.mongodb.com:
  - at: spec
    podSpec: statefulSet.spec.template.spec
  - at: spec.statefulSet.spec.volumeClaimTemplates[]
    claim: spec
  # The operator merges the list into these two default claims, by name.
  - at: spec
    claim: statefulSet.spec.volumeClaimTemplates[{data,logs}-volume].spec
