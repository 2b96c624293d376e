package renderer_test

import (
	"bytes"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/podmoor/podmoor/internal/judge"
)

func TestCorpus(t *testing.T) {
	t.Parallel()
	r := newRenderer(t, referencePatch(t))
	workloads, lostLines, findings := 0, 0, map[string]int{}
	for _, file := range judge.Shared(t, "corpus/*.yaml") {
		t.Run(filepath.Base(file), func(t *testing.T) {
			input := judge.File(t, file)
			output, found := render(t, r, input)
			assertReference(t, input, output, false)
			for _, object := range judge.Objects(judge.Read(t, output)) {
				if judge.At(judge.PodSpec(object), "nodeSelector.pool") == "batch" {
					workloads++
				}
			}
			lostLines += len(judge.LostLines(input, output))
			for _, f := range found {
				findings[f.ID]++
			}
		})
	}
	t.Logf("%d workloads, %d input lines changed, findings %v", workloads, lostLines, findings)
	if workloads != 240 || lostLines > 100 {
		t.Errorf("want 240 workloads and at most 100 lines")
	}
}

func TestMilvusStory(t *testing.T) {
	t.Parallel()
	input := judge.File(t, judge.Shared(t, "corpus/milvus.yaml")[0])
	output, findings := render(t, newRenderer(t, string(judge.File(t, judge.Root("patches/milvus.yaml")))), input)
	placed, classes := map[string]bool{}, map[string]string{}
	for _, object := range judge.Objects(judge.Read(t, output)) {
		name := judge.Text(object, "metadata.name")
		if cmp.Equal(judge.At(judge.PodSpec(object), "nodeSelector"), judge.Object{"node-type": "cpu", "region": "hangzhou"}) {
			placed[name] = true
		}
		for _, claim := range judge.Claims(object) {
			classes[name+"/"+judge.Text(claim, "metadata.name")] = judge.Text(claim, "spec.storageClassName")
		}
	}
	if len(placed) != 14 || !placed["milvus-pulsar-recovery"] || len(findings) > 0 {
		t.Errorf("placed %v with findings %v", placed, findings)
	}
	want := map[string]string{
		"milvus-etcd/data": "sc-pd-ssd",
		"milvus-pulsar-zookeeper/milvus-pulsar-zookeeper-data": "sc-pd-ssd",
		"milvus-pulsar-bookie/milvus-pulsar-bookie-journal":    "sc-pd-ssd",
		"milvus-pulsar-bookie/milvus-pulsar-bookie-ledgers":    "sc-pd-standard",
		"milvus-minio/export":                                  "sc-pd-standard",
	}
	if diff := cmp.Diff(want, classes); diff != "" {
		t.Errorf("classes (-want +got):\n%s", diff)
	}
}

func BenchmarkCorpus(b *testing.B) {
	var stream []byte
	for _, file := range judge.Shared(b, "corpus/*.yaml") {
		stream = append(append(stream, "\n---\n"...), judge.File(b, file)...)
	}
	b.SetBytes(int64(len(stream)))
	for b.Loop() {
		if _, err := newRenderer(b, referencePatch(b)).Run(bytes.NewBuffer(stream)); err != nil {
			b.Fatal(err)
		}
	}
}
