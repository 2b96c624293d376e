package upgrade

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/force"
	"github.com/podmoor/podmoor/internal/inventory"
	"github.com/podmoor/podmoor/internal/prose"
	"github.com/podmoor/podmoor/internal/yamltree"
)

// comparePod compares the pod of a Job or a bare Pod.
func (u *update) comparePod() {
	if len(u.Sites) == 0 || u.Sites[0].Unreached != "" {
		return
	}
	base := u.Sites[0].Base
	old, updated := base.In(u.installed.Node), base.In(u.Node)
	recreate := "run " + u.kubectlDelete(strings.ToLower(u.Kind)) + " and upgrade again, which runs it anew"
	isJob := u.GroupKind() == jobKind
	isWaiting := isJob && yamltree.GetText(u.installed.Node, "spec", "suspend") == "true" && yamltree.IsNull(yamltree.Get(u.installed.Node, "status", "startTime"))

	var changed []string
	var pins []force.Pin
	if pin, same := u.comparePlacement(old, updated); !same && !isWaiting {
		changed, pins = append(changed, "nodeSelector or node affinity"), append(pins, pin)
	}
	if pin, same := u.compareTolerations(old, updated); !same && !isWaiting {
		changed, pins = append(changed, "tolerations"), append(pins, pin)
	}
	from, to := yamltree.Get(old, "priorityClassName"), yamltree.GetText(updated, "priorityClassName")
	wasDefaulted := !isJob && u.live && to == "" && slices.ContainsFunc(u.Inventory.PriorityClasses, func(c inventory.PriorityClass) bool {
		return c.IsDefault && c.Name == yamltree.Text(from)
	})
	if yamltree.Text(from) != to && !wasDefaulted {
		changed, pins = append(changed, "priorityClassName"), append(pins, force.Pin{Field: catalog.PriorityClassName, Value: from})
	}
	if len(pins) > 0 {
		u.refuse("its "+prose.List(changed, "and")+" would change", recreate, pins...)
	}
	u.compareEphemeralVolumes(recreate)
}

func (u *update) comparePlacement(old, updated *node) (pin force.Pin, same bool) {
	site := u.Sites[0]
	pin = force.Pin{Field: catalog.NodeSelector, Value: yamltree.Get(old, "nodeSelector")}
	same = maps.Equal(yamltree.TextMap(pin.Value), yamltree.TextMap(yamltree.Get(updated, "nodeSelector")))

	required := site.NodeAffinity.Key(force.Required)
	var affinity *corev1.NodeSelector
	if yamltree.Decode(required.In(old), &affinity) != nil || !equality.Semantic.DeepEqual(affinity, u.Targets[0].Pod.Affinity) {
		same = false
	}
	pin.With = []catalog.Seed{{Path: site.Below(required), Value: required.In(old)}}
	// A live Pod's nodeName is the scheduler's.
	if nodeName := yamltree.Get(old, "nodeName"); !u.live || u.GroupKind() == jobKind {
		same = same && yamltree.Text(nodeName) == u.Targets[0].Pod.NodeName
		pin.With = append(pin.With, catalog.Seed{Path: site.Base.Key("nodeName"), Value: nodeName})
	}
	return pin, same
}

func (u *update) compareTolerations(old, updated *node) (pin force.Pin, same bool) {
	pin = force.Pin{Field: catalog.Tolerations, Value: yamltree.Get(old, "tolerations")}
	wanted := yamltree.Get(updated, "tolerations")
	have, want := force.ReadTolerations(pin.Value), force.ReadTolerations(wanted)
	if u.GroupKind() == jobKind {
		return pin, equality.Semantic.DeepEqual(have, want)
	}
	// A Pod may gain tolerations, so only those that it would lose are put back.
	kept := slices.Clone(yamltree.Items(wanted))
	for i, toleration := range have {
		if !isAddedByAdmission(toleration) && !slices.ContainsFunc(want, func(other corev1.Toleration) bool { return other.MatchToleration(&toleration) }) {
			kept = append(kept, pin.Value.Content[i])
		}
	}
	pin.Value = yamltree.Sequence(kept...)
	return pin, len(kept) == len(want)
}

// isAddedByAdmission is true for the two tolerations that the API server puts back on every update.
func isAddedByAdmission(t corev1.Toleration) bool {
	return (t.Key == corev1.TaintNodeNotReady || t.Key == corev1.TaintNodeUnreachable) &&
		t.Operator == corev1.TolerationOpExists && t.Effect == corev1.TaintEffectNoExecute
}

// compareEphemeralVolumes is needed because a pod's volumes are as fixed as the rest of it.
func (u *update) compareEphemeralVolumes(recreate string) {
	for target, t := range u.Targets {
		if t.Claim == nil {
			continue
		}
		for _, volume := range yamltree.Items(yamltree.Get(u.Sites[0].Base.In(u.installed.Node), "volumes")) {
			template := yamltree.Get(volume, "ephemeral", "volumeClaimTemplate")
			if template != nil && yamltree.GetText(volume, "name") == t.Claim.Name {
				u.compareTemplateClass(target, template, recreate)
			}
		}
	}
}
