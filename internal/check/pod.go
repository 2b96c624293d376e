package check

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	schedulinghelpers "k8s.io/component-helpers/scheduling/corev1"

	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/force"
)

func checkPod(found *finding.List, r *force.Record, t *force.Target) {
	if contradicts(t.Pod.Forced, t.Pod.Affinity) {
		found.Add(r.About(t), finding.AffinityConflict,
			fmt.Sprintf("the selector %s contradicts every required node affinity term of %s, so no node can fit", labels.Set(t.Pod.Forced), t.Describe()),
			"drop the affinity with mode: replace, or "+keepRemedy(catalog.NodeSelector))
	}
	if t.Field(catalog.NodeSelector).Outcome != force.Changed {
		return
	}
	gained := maps.Clone(t.New.NodeSelector)
	maps.DeleteFunc(gained, func(key, value string) bool {
		old, ok := t.Old.NodeSelector[key]
		return ok && old == value
	})
	if t.Pod.NodeName != "" {
		found.Add(r.About(t), finding.NodeName,
			fmt.Sprintf("%s has nodeName %q, which skips the scheduler, so the selector cannot move it", t.Describe(), t.Pod.NodeName),
			"drop nodeName with mode: replace, or "+keepRemedy(catalog.NodeSelector))
	}
	if t.Place.EveryNode && len(gained) > 0 {
		found.Add(r.About(t), finding.DaemonSetNarrowed,
			fmt.Sprintf("it gains the selector %s, so it leaves all other nodes", labels.Set(gained)), keepRemedy(catalog.NodeSelector))
	}
	for _, key := range []string{corev1.LabelOSStable, corev1.LabelArchStable} {
		old, had := t.Old.NodeSelector[key]
		if now, has := t.New.NodeSelector[key]; had && !has {
			found.Add(r.About(t), finding.PlatformChanged,
				fmt.Sprintf("%s loses %s=%s, and its images may not run elsewhere", t.Describe(), key, old), "add that label to the rule")
		} else if had && now != old {
			found.Add(r.About(t), finding.PlatformChanged,
				fmt.Sprintf("%s moves from %s=%s to %s, where its images may not run", t.Describe(), key, old, now), "set that label with mode: ifAbsent")
		}
	}
}

// contradicts reports whether every term fails on the forced labels alone.
func contradicts(forced map[string]string, affinity *corev1.NodeSelector) bool {
	if affinity == nil || len(forced) == 0 {
		return false
	}
	var aboutForced corev1.NodeSelector
	for _, term := range affinity.NodeSelectorTerms {
		if len(term.MatchExpressions)+len(term.MatchFields) == 0 {
			continue
		}
		expressions := slices.DeleteFunc(slices.Clone(term.MatchExpressions), func(e corev1.NodeSelectorRequirement) bool {
			_, isForced := forced[e.Key]
			return !isForced
		})
		if len(expressions) == 0 {
			return false
		}
		aboutForced.NodeSelectorTerms = append(aboutForced.NodeSelectorTerms, corev1.NodeSelectorTerm{MatchExpressions: expressions})
	}
	node := &corev1.Node{}
	node.Labels = forced
	fits, err := schedulinghelpers.MatchNodeSelectorTerms(node, &aboutForced)
	return !fits && err == nil && len(aboutForced.NodeSelectorTerms) > 0
}
