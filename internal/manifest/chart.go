package manifest

import "strings"

// chartOfTemplate returns "etcd" for milvus/charts/etcd/templates/statefulset.yaml.
func chartOfTemplate(path string) string {
	for {
		chart, rest, ok := strings.Cut(path, "/")
		if !ok {
			return ""
		}
		if path, ok = strings.CutPrefix(rest, "charts/"); !ok {
			return chart
		}
	}
}

// withoutVersion returns "k8s-2-agent" for the label k8s-2-agent-v1.4.0-rc.1.
func withoutVersion(label string) string {
	for i, c := range label {
		if c != '-' {
			continue
		}
		version := strings.TrimPrefix(label[i+1:], "v")
		afterMajor := strings.TrimLeft(version, "0123456789")
		if len(afterMajor) < len(version) && strings.HasPrefix(afterMajor, ".") {
			return label[:i]
		}
	}
	return label
}
