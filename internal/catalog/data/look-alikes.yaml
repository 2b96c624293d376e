# These have a field that suggests a pod or a claim, and make neither.
ObjectBucketClaim.objectbucket.io: []
ObjectBucket.objectbucket.io: []
ResourceFlavor.kueue.x-k8s.io: []
StorageProfile.cdi.kubevirt.io: []
