package check

import (
	"fmt"
	"slices"

	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/force"
	"github.com/podmoor/podmoor/internal/prose"
)

// checkReach names what the patch could not get to, or only by guessing.
func checkReach(found *finding.List, r *force.Record) {
	addUnreached(found, r, func(t *force.Target) bool { return t.Pod == nil || t.Pod.Follows == "" })
	if r.Guessed && r.Changed {
		var paths []string
		for _, t := range r.Targets {
			if t.IsChanged() {
				paths = append(paths, t.Base.String())
			}
		}
		found.Add(r.Subject(), finding.Guessed,
			fmt.Sprintf("%s is not in the catalogue, and was patched by shape at %s", r.GroupKind(), prose.Some(paths, 3)),
			"confirm the paths under kinds: in the patch")
	}
	for _, stray := range r.Strays {
		about, remedy := r.Subject(), "move it to "+stray.Right
		if about.Object.Line = stray.Line; stray.Right == "" {
			remedy = "remove it, as the kind has no such setting"
		}
		found.Add(about, finding.IgnoredField, "nothing reads "+stray.Path, remedy)
	}
}

// addUnreached makes one finding of the targets that miss the same fields for the same reason.
func addUnreached(found *finding.List, r *force.Record, include func(*force.Target) bool) {
	type miss struct{ fields, reason string }
	var misses []miss
	targets := map[miss][]*force.Target{}
	for _, t := range r.Targets {
		var m miss
		var fields []catalog.Field
		for _, field := range t.Fields {
			if field.Outcome == force.Unreached {
				fields, m.reason = append(fields, field.Name), field.Reason
			}
		}
		if fields == nil || !include(t) || slices.Contains(t.Allowed, finding.Unreached) {
			continue
		}
		if m.fields = prose.List(fields, "or"); targets[m] == nil {
			misses = append(misses, m)
		}
		targets[m] = append(targets[m], t)
	}
	for _, m := range misses {
		var names []string
		for _, t := range targets[m] {
			names = append(names, t.Describe())
		}
		found.Add(r.About(targets[m][0]), finding.Unreached,
			fmt.Sprintf("no %s for %s: %s", m.fields, prose.Some(names, 4), m.reason),
			"set it by other means and add allow: [unreached], or give its path under kinds:")
	}
}

// checkFollowers reports the pods that take another object's settings, unless
// that one is in the input and has passed through the same rules.
func (e *end) checkFollowers() {
	type key struct{ group, namespace, name string }
	leaders := map[key][]*force.Target{}
	e.eachTarget(func(r *force.Record, t *force.Target) {
		if t == r.Targets[0] && t.IsPod() && t.Place.Unreached == "" {
			k := key{r.Group(), r.Namespace, r.Name}
			leaders[k] = append(leaders[k], t)
		}
	})
	for _, r := range e.records {
		addUnreached(&e.found, r, func(t *force.Target) bool {
			return t.Pod != nil && t.Pod.Follows != "" &&
				!slices.ContainsFunc(leaders[key{r.Group(), r.Namespace, t.Pod.Follows}], func(leader *force.Target) bool { return follows(t, leader) })
		})
	}
}

func follows(follower, leader *force.Target) bool {
	return !slices.ContainsFunc(follower.Fields, func(f force.Field) bool {
		return f.Outcome == force.Unreached && !slices.Equal(f.Rules, leader.Field(f.Name).Rules)
	})
}
