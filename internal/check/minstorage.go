package check

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/force"
	"github.com/podmoor/podmoor/internal/patch"
)

// checkMinStorage holds each workload and claim to the last minStorage that matches it.
func (e *end) checkMinStorage() {
	if !e.HasMinStorage {
		return
	}
	standalone := map[string]*force.Target{}
	e.eachTarget(func(r *force.Record, t *force.Target) {
		if r.GroupKind() == "PersistentVolumeClaim" {
			standalone[cmp.Or(r.Namespace, e.Namespace)+"/"+r.Name] = t
		}
	})
	// A claim answers to its own rule or to its workloads', whichever comes last in the patch.
	ruleOf := map[*force.Target]*patch.Rule{}
	hold := func(claim *force.Target, rule *patch.Rule) {
		if held := ruleOf[claim]; claim != nil && rule != nil && (held == nil || rule.Index > held.Index) {
			ruleOf[claim] = rule
		}
	}
	for _, r := range e.records {
		owned := claimsByPod(r)
		for _, t := range r.Targets {
			if t.Claim != nil {
				hold(t, t.MinStorage)
				continue
			}
			for _, claim := range owned[t] {
				hold(claim, t.MinStorage)
			}
			for _, name := range t.Pod.Mounts {
				hold(cmp.Or(standalone[cmp.Or(r.Namespace, e.Namespace)+"/"+name], standalone["/"+name]), t.MinStorage)
			}
			persists := len(t.Pod.Mounts) > 0 || slices.ContainsFunc(owned[t], func(c *force.Target) bool { return !c.Claim.Ephemeral })
			if t.MinStorage != nil && !persists && ownsClaims(t) && t.Place.Unreached == "" {
				e.requireClaim(r, t, *t.MinStorage.MinStorage, "the rule "+t.MinStorage.Name)
			}
		}
	}
	e.eachTarget(func(r *force.Record, t *force.Target) {
		if rule := ruleOf[t]; rule != nil {
			e.requireSize(r, t, *rule.MinStorage, "the rule "+rule.Name)
		}
	})
}

func ownsClaims(t *force.Target) bool {
	return t.Pod != nil && t.Place.Role != catalog.Shared && !t.Place.Override
}

// claimsByPod gives each claim in an object to the pods that are nearest to it.
func claimsByPod(r *force.Record) map[*force.Target][]*force.Target {
	owned := map[*force.Target][]*force.Target{}
	pods := slices.DeleteFunc(slices.Clone(r.Targets), func(t *force.Target) bool { return !ownsClaims(t) })
	for _, claim := range r.Targets {
		if claim.Claim == nil {
			continue
		}
		most := 0
		for _, pod := range pods {
			most = max(most, pod.Base.SharedSteps(claim.Base))
		}
		for _, pod := range pods {
			if pod.Base.SharedSteps(claim.Base) == most {
				owned[pod] = append(owned[pod], claim)
			}
		}
	}
	return owned
}

func (e *end) requireClaim(r *force.Record, pod *force.Target, least patch.MinStorage, source string) {
	if !least.EphemeralModeSupported {
		e.found.Add(r.About(pod), finding.MinStorage,
			fmt.Sprintf("%s has no persistent claim, and %s needs %s", pod.Describe(), source, &least.Size),
			"turn persistence on in the chart's values, or set ephemeralModeSupported: true")
	}
}

func (e *end) requireSize(r *force.Record, claim *force.Target, least patch.MinStorage, source string) {
	if size, err := resource.ParseQuantity(claim.Claim.Size); err == nil && size.Cmp(least.Size) < 0 {
		e.found.Add(r.About(claim), finding.MinStorage,
			fmt.Sprintf("%s requests %s, and %s needs %s", claim.Describe(), claim.Claim.Size, source, &least.Size),
			"raise the size in the chart's values")
	}
}
