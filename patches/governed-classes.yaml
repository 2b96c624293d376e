# House rules for a repository that holds every cluster's classes, such as fixtures/platform.
# Adopted volumes need no rule: a claim with volumeName keeps its class.
checks:
  class-file-name: error
  binding-mode: error
  volume-expansion: error
  global-default: error
  static-claim: ignore

storageClassName: sc-pd-standard
priorityClassName: low-priority
mode: ifAbsent

rules:
  - name: shared-disks
    match: {accessMode: ReadWriteMany}
    storageClassName: sc-filestore-standard
    allow: [unmatched-rule]
