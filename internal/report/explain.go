package report

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/force"
	"github.com/podmoor/podmoor/internal/pipeline"
	"github.com/podmoor/podmoor/internal/prose"
)

// Explanation is a run's records, to be shown.
type Explanation struct {
	*pipeline.Result
	// Patched is false if there was no patch, and so only what is there is listed.
	Patched bool
}

// chartRows is the table that text and Markdown share.
type chartRows struct {
	chart   string
	objects []objectRows
}

type objectRows struct {
	title   string
	targets []targetRows
}

type targetRows struct {
	// title is "" for the one pod of a workload.
	title string
	rows  []row
	// landing is "" unless there are nodes to land on.
	landing string
}

type row struct {
	field catalog.Field
	// A list has one entry for each label or toleration.
	old, new []string
	why      string
	outcome  force.Outcome
}

func (e Explanation) table() []chartRows {
	var charts []chartRows
	position := map[string]int{}
	for _, record := range e.Records {
		if _, seen := position[record.Chart]; !seen {
			position[record.Chart] = len(charts)
			charts = append(charts, chartRows{chart: record.Chart})
		}
		object := objectRows{title: record.String()}
		if record.Hook {
			object.title += " (hook)"
		}
		for _, target := range record.Targets {
			if rows := e.targetRows(target); len(rows.rows) > 0 || !e.Patched || target.Claim != nil || target.IsPod() {
				object.targets = append(object.targets, rows)
			}
		}
		chart := &charts[position[record.Chart]]
		chart.objects = append(chart.objects, object)
	}
	return charts
}

func (c chartRows) title() string { return cmp.Or(withPrefix("chart ", c.chart), "no chart") }

func withPrefix(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

func (e Explanation) targetRows(t *force.Target) targetRows {
	rows := targetRows{title: withPrefix("part ", t.Part())}
	if t.Claim != nil {
		details := slices.Concat([]string{t.Claim.Size}, t.Claim.AccessModes, []string{rows.title})
		if t.Claim.Static {
			details = append(details, "static")
		}
		details = slices.DeleteFunc(details, func(detail string) bool { return detail == "" || detail == "part "+t.Claim.Name })
		if rows.title = "claim " + t.Claim.Name; len(details) > 0 {
			rows.title += " (" + strings.Join(details, ", ") + ")"
		}
	}
	for _, field := range t.Fields {
		r := row{field.Name, spell(t.Old, field.Name), spell(t.New, field.Name), why(field), field.Outcome}
		if field.Outcome != force.Inherited && (field.Outcome != force.NoRule || r.old != nil) {
			rows.rows = append(rows.rows, r)
		}
	}
	if landing, ok := e.Scheduler.Land(t); ok && len(landing.Nodes) > 0 {
		rows.landing = "can land on " + prose.Some(landing.Nodes, 5)
	} else if ok {
		rows.landing = "can land on no node: " + strings.Join(landing.Excluded, ", ")
	}
	return rows
}

func why(field force.Field) string {
	names := field.RuleNames()
	for i, rule := range field.Rules {
		if !rule.IsNamed() {
			names[i] = filepath.Base(rule.Name)
		}
	}
	rules := strings.Join(names, ", ")
	switch field.Outcome {
	case force.Changed:
		return cmp.Or(rules, "the chart's, which it would no longer inherit")
	case force.AlreadySet:
		return "already as in " + rules
	case force.Kept:
		return "kept by " + rules
	case force.Present:
		return "not absent, so left by " + rules
	case force.Static:
		return "left: tied to a volume"
	case force.Existing:
		return "left as installed"
	case force.Unreached:
		return "unreached: " + field.Reason
	case force.NoRule, force.Inherited:
	}
	return "no rule"
}

func spell(values force.Values, field catalog.Field) (entries []string) {
	class := values.StorageClassName
	switch field {
	case catalog.NodeSelector:
		for _, key := range slices.Sorted(maps.Keys(values.NodeSelector)) {
			entries = append(entries, key+"="+values.NodeSelector[key])
		}
		return entries
	case catalog.Tolerations:
		for _, toleration := range values.Tolerations {
			entries = append(entries, spellToleration(toleration))
		}
		return entries
	case catalog.PriorityClassName:
		class = values.PriorityClassName
	case catalog.StorageClassName:
	}
	if class == nil {
		return nil
	}
	return []string{cmp.Or(*class, `""`)}
}

// spellToleration uses kubectl's spelling of taints, which a patch takes too.
func spellToleration(t corev1.Toleration) string {
	text := cmp.Or(t.Key, "*")
	if t.Operator != corev1.TolerationOpExists {
		text += "=" + t.Value
	}
	text += withPrefix(":", string(t.Effect))
	if t.TolerationSeconds != nil {
		text += fmt.Sprintf(" for %ds", *t.TolerationSeconds)
	}
	return text
}

type total struct {
	Workloads        int `json:"workloads"`
	WorkloadsChanged int `json:"workloadsChanged"`
	Claims           int `json:"claims"`
	ClaimsChanged    int `json:"claimsChanged"`
}

func (e Explanation) total() (sum total) {
	count := func(all, changed *int, targets ...*force.Target) {
		*all += min(len(targets), 1)
		if slices.ContainsFunc(targets, (*force.Target).IsChanged) {
			*changed++
		}
	}
	for _, record := range e.Records {
		var pods []*force.Target
		for _, t := range record.Targets {
			if t.Claim != nil {
				count(&sum.Claims, &sum.ClaimsChanged, t)
			} else {
				pods = append(pods, t)
			}
		}
		count(&sum.Workloads, &sum.WorkloadsChanged, pods...)
	}
	return sum
}

func (e Explanation) totalLine() string {
	sum := e.total()
	workloads, claims := prose.Count(sum.Workloads, "workload"), prose.Count(sum.Claims, "claim")
	if !e.Patched {
		return fmt.Sprintf("%s and %s; %s", workloads, claims, Tally(e.Findings))
	}
	return fmt.Sprintf("%d of %s and %d of %s change; %s", sum.WorkloadsChanged, workloads, sum.ClaimsChanged, claims, Tally(e.Findings))
}
