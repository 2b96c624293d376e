package renderer_test

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/podmoor/podmoor/internal/judge"
	"github.com/podmoor/podmoor/renderer"
)

const selectable = `---
# Source: app/charts/db/templates/sts.yaml
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: pg, namespace: data, labels: {tier: db}}
spec:
  template: {metadata: {labels: {canary: "true"}}, spec: {}}
  volumeClaimTemplates:
  - {metadata: {name: data, labels: {speed: high}}, spec: {accessModes: [ReadWriteOnce], storageClassName: old}}
  - {metadata: {name: wal}, spec: {accessModes: [ReadWriteMany]}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  annotations: {helm.sh/hook: pre-install, postrenderer.helm.sh/postrender-filename: app/templates/job.yaml}
spec: {template: {spec: {}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: tied, labels: {chart: files-1.2.3}}
spec: {volumeName: v}
`

func TestSelectors(t *testing.T) {
	for rule, want := range map[string]string{
		"match: {}":                                          "pg data wal migrate",
		"match: {kind: statefulset}":                         "pg data wal",
		"match: {kind: [Job.batch, Pod]}":                    "migrate",
		"match: {kind: Job.other}":                           "",
		"match: [{name: 'p?'}, {name: '*rate'}]":             "pg data wal migrate",
		"match: {name: p}":                                   "",
		"match: {namespace: release}":                        "migrate",
		"match: {chart: db}":                                 "pg data wal",
		"match: {chart: app}":                                "migrate",
		"match: {chart: files, static: true}":                "tied",
		"match: {hook: true}":                                "migrate",
		"match: {labels: {tier: d*, canary: true}}":          "pg",
		"match: {labels: 'tier in (db),!canary'}":            "data wal",
		"match: {labels: [speed=high, tier!=db]}":            "data migrate",
		"match: {claim: wal}":                                "wal",
		"match: {accessMode: ReadWriteMany}":                 "wal",
		"match: {storageClass: old}":                         "data",
		"match: {storageClass: ''}":                          "wal",
		"match: {static: false}":                             "data wal",
		"match: {part: spec}":                                "",
		"exclude: {claim: '*'}":                              "pg migrate",
		"match: {name: pg}, exclude: [{storageClass: old}]":  "pg wal",
		"match: [{name: tied}, {static: true, name: other}]": "",
	} {
		values := ", storageClassName: hit, priorityClassName: hit}"
		if _, err := renderer.New(renderer.Options{Patch: "{" + rule + values}); err != nil {
			values = ", storageClassName: hit}"
		}
		r, err := renderer.New(renderer.Options{Patch: "{" + rule + values, Namespace: "release"})
		if err != nil {
			t.Fatal(err)
		}
		output, err := r.Run(bytes.NewBufferString(selectable))
		if err != nil {
			t.Fatal(err)
		}
		var hit []string
		for _, object := range judge.Objects(judge.Read(t, output.Bytes())) {
			if judge.PodSpec(object)["priorityClassName"] == "hit" {
				hit = append(hit, judge.Text(object, "metadata.name"))
			}
			for _, claim := range judge.Claims(object) {
				if judge.Text(claim, "spec.storageClassName") == "hit" {
					hit = append(hit, judge.Text(claim, "metadata.name"))
				}
			}
		}
		if got := strings.Join(hit, " "); got != want {
			t.Errorf("%s: hit %q, want %q", rule, got, want)
		}
	}
}

func TestUnknownNamespaceIsAnErrorOnlyWhereItDecides(t *testing.T) {
	for rule, fails := range map[string]bool{
		"match: {namespace: a}": true, "exclude: {namespace: a}": true,
		"match: {namespace: a, name: pg}": false, "match: [{namespace: a}, {name: '*'}]": false,
	} {
		_, err := newRenderer(t, rule+"\npriorityClassName: a").Render(io.Discard, strings.NewReader(selectable))
		if (err != nil) != fails || fails && !strings.Contains(err.Error(), "--namespace") {
			t.Errorf("%s: got %v", rule, err)
		}
	}
}
