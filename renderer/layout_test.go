package renderer_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A value to lay out is a string, a verbatim scalar, nil, a list or a mapping.
type (
	verbatim string
	list     []any
	mapping  []entry
	entry    struct {
		key   string
		value any
	}
)

// layouts generates workloads, and writes them in the many ways that YAML allows.
type layouts struct {
	*rand.Rand
	// wild adds what forces more than the changed lines to be rewritten: flow style, anchors and merge keys.
	wild    bool
	anchors map[string]string
	serial  int
}

func pick[T any](l *layouts, choices ...T) T { return choices[l.IntN(len(choices))] }

func (l *layouts) sometimes() bool { return l.IntN(6) == 0 }

// some returns a random part of the entries, in a random order.
func (l *layouts) some(entries ...entry) mapping {
	l.Shuffle(len(entries), func(i, j int) { entries[i], entries[j] = entries[j], entries[i] })
	return entries[:l.IntN(len(entries)+1)]
}

func (l *layouts) workload() mapping {
	labels := mapping{{"app", "web"}, {"zone", "né"}}
	script := pick(l, "a\n  b\n\nc\n", "x\n\n\n", "\n# no comment\n- y", "tab\there ", "one two")
	toleration := mapping{{"key", "gpu"}, {"operator", "Exists"}}
	pod := l.some(
		entry{"nodeSelector", pick[any](l, nil, mapping{}, labels, mapping{{"pool", pick[any](l, "web", "batch", verbatim("true"), nil)}, {"on", "x"}})},
		entry{"tolerations", pick[any](l, nil, list{}, list{toleration}, list{toleration, mapping{{"key", "a"}, {"value", script}}},
			list{mapping{{"key", "dedicated"}, {"value", "batch"}, {"effect", "NoSchedule"}}})},
		entry{"priorityClassName", pick[any](l, nil, "", "web", "high-priority", verbatim("12"))},
		entry{"priority", verbatim("100")},
		entry{"preemptionPolicy", "Never"},
		entry{"nodeName", "web"},
		entry{"hostNetwork", pick(l, verbatim("yes"), verbatim("0440"), verbatim("1e3"), verbatim("!!str 7"))},
		entry{"affinity", mapping{{"nodeAffinity", mapping{{"requiredDuringSchedulingIgnoredDuringExecution", mapping{{"nodeSelectorTerms", list{}}}}}}}},
		entry{"volumes", list{mapping{{"name", "v"}, {"ephemeral", mapping{{"volumeClaimTemplate", mapping{{"spec", l.claimSpec()}}}}}}}},
	)
	pod = slices.Insert(pod, l.IntN(len(pod)+1), entry{"containers", list{mapping{{"name", "web"}, {"args", list{script}}}}})
	var claims list
	for range l.IntN(3) {
		annotations := l.some(entry{"volume.beta.kubernetes.io/storage-class", "slow"}, entry{"note", script})
		claims = append(claims, l.some(entry{"metadata", mapping{{"annotations", annotations}}}, entry{"spec", pick[any](l, nil, l.claimSpec())}))
	}
	template := mapping{{"metadata", mapping{{"labels", labels}}}, {"spec", pod}}
	return mapping{
		{"apiVersion", "apps/v1"}, {"kind", "StatefulSet"}, {"metadata", mapping{{"name", "web"}, {"labels", labels}}},
		{"spec", pick(l, mapping{{"template", template}, {"volumeClaimTemplates", claims}}, mapping{{"volumeClaimTemplates", claims}, {"template", template}})},
		{"copies", l.some(entry{"pod", pod}, entry{"claims", claims}, entry{"toleration", toleration}, entry{"name", "web"})},
	}
}

func (l *layouts) claimSpec() mapping {
	return l.some(entry{"storageClassName", pick[any](l, nil, "", "slow", "fast-ssd")}, entry{"accessModes", list{"ReadWriteOnce"}})
}

func (l *layouts) document() string {
	l.anchors = map[string]string{}
	text := strings.TrimPrefix(l.blockMapping(l.workload(), pick(l, 0, 0, 0, 2)), "\n") + pick(l, "\n", "\n", "\n\n# end\n", "\n...\n")
	if l.wild && l.sometimes() {
		text = strings.TrimRight(text, "\n")
	}
	return strings.ReplaceAll(pick(l, "", "---\n# Source: a/templates/b.yaml\n", "\ufeff")+text, "\n", pick(l, "\n", "\n", "\r\n"))
}

// properties returns an alias to an equal value, or else perhaps a new anchor.
func (l *layouts) properties(value any) (alias, anchor string, done func()) {
	identity := fmt.Sprintf("%#v", value)
	if name, ok := l.anchors[identity]; ok && l.IntN(3) > 0 {
		return " *" + name, "", func() {}
	}
	if !l.wild || l.IntN(3) > 0 {
		return "", "", func() {}
	}
	l.serial++
	name := fmt.Sprint("a", l.serial)
	return "", " &" + name, func() { l.anchors[identity] = name }
}

func (l *layouts) comment() string {
	return pick(l, "", "", "", "", "", " # né: {", "  ")
}

func (l *layouts) margin(indent int) string {
	return pick(l, "", "", "", "", "\n", "\n# note") + "\n" + strings.Repeat(" ", indent)
}

// block writes what follows a colon or a dash that stands at indent.
func (l *layouts) block(value any, indent int, inList bool) string {
	alias, anchor, done := l.properties(value)
	defer done()
	items, _ := value.(list)
	entries, _ := value.(mapping)
	text, isText := value.(string)
	deeper := indent + 1 + l.IntN(4)
	switch {
	case alias != "":
		return alias + l.comment()
	case value == nil:
		return anchor + pick(l, "", " null", " ~") + l.comment()
	case isText && text != "" && (strings.Contains(text, "\n") || l.wild) && l.IntN(3) == 0:
		return anchor + l.blockScalar(text, indent)
	case len(items)+len(entries) == 0 || l.wild && l.sometimes():
		return anchor + pick(l, " ", " ", " ", "\n"+strings.Repeat(" ", deeper)) + l.flowContent(value, deeper) + l.comment()
	case inList && anchor == "" && len(entries) > 0 && !l.sometimes():
		lines := l.blockMapping(entries, indent+2)
		return " " + strings.TrimLeft(strings.TrimPrefix(strings.TrimLeft(lines, "\n"), "# note"), "\n ")
	case len(entries) > 0:
		return anchor + l.comment() + l.blockMapping(entries, deeper)
	}
	if !inList && l.IntN(2) == 0 {
		deeper = indent
	}
	text = anchor + l.comment()
	for _, item := range items {
		text += l.margin(deeper) + "-" + l.block(item, deeper, true)
	}
	return text
}

func (l *layouts) blockMapping(entries mapping, indent int) (text string) {
	for _, e := range entries {
		if l.IntN(12) == 0 && e.key != "kind" && e.key != "on" {
			text += l.margin(indent) + e.key + ": " + pick(l, "old", "{a: b}", "")
		}
		if l.wild && l.IntN(10) == 0 && e.key != "on" {
			// The number keeps the list from being an alias, which Kubernetes does not merge.
			beaten := mapping{{e.key, fmt.Sprint("beaten", l.Int())}}
			text += l.margin(indent) + "<<:" + l.block(pick[any](l, mapping{e}, list{mapping{e}, beaten}), indent, false)
			continue
		}
		text += l.margin(indent) + pick(l, e.key, e.key, e.key, `"`+e.key+`"`, e.key+" ") + ":" + l.block(e.value, indent, false)
	}
	return text
}

func (l *layouts) blockScalar(text string, indent int) string {
	chomping := "-"
	if strings.HasSuffix(text, "\n") {
		chomping = pick(l, "", "+")
	}
	margin := "\n" + strings.Repeat(" ", indent+2)
	return " " + pick(l, "|", ">") + chomping + l.comment() + margin + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", margin)
}

func (l *layouts) flow(value any, indent int) string {
	alias, anchor, done := l.properties(value)
	defer done()
	if alias != "" {
		return alias
	}
	return anchor + " " + l.flowContent(value, indent)
}

func (l *layouts) flowContent(value any, indent int) string {
	var parts []string
	separator := pick(l, ",", ", ", ", # note\n"+strings.Repeat(" ", indent))
	switch v := value.(type) {
	case verbatim:
		return string(v)
	case string:
		if v == "" || strings.ContainsAny(v, "\n\t") {
			return fmt.Sprintf("%q", v)
		}
		return pick(l, v, v, `"`+v+`"`, "'"+v+"'", strings.ReplaceAll(v, " ", "\n"+strings.Repeat(" ", indent)))
	case list:
		for _, item := range v {
			parts = append(parts, l.flow(item, indent))
		}
		return "[" + strings.Join(parts, separator) + "]"
	case mapping:
		for _, e := range v {
			parts = append(parts, e.key+":"+l.flow(e.value, indent))
		}
		return "{" + strings.Join(parts, separator) + pick(l, "", " ", strings.Repeat(",", min(len(v), 1))) + "}"
	}
	return pick(l, "", "null")
}
