package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	schedulinghelpers "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	"k8s.io/klog/v2"

	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/force"
	"github.com/podmoor/podmoor/internal/prose"
)

// Landing is where a pod can run, going by its selector, required affinity and tolerations.
type Landing struct {
	Nodes []string
	// Excluded says what rules out the other nodes, as in "2 nodes lack pool=batch".
	Excluded []string
}

// Scheduler judges pods against nodes with the scheduler's own matching code.
type Scheduler struct {
	nodes []*corev1.Node
	// A patch gives many pods the same constraints.
	cache map[string]Landing
}

// NewScheduler returns nil if there are no nodes.
func NewScheduler(nodes []*corev1.Node) *Scheduler {
	if len(nodes) == 0 {
		return nil
	}
	return &Scheduler{nodes, map[string]Landing{}}
}

// Land returns where a target can run. It is not ok for a claim, or a pod whose settings are unknown.
func (s *Scheduler) Land(t *force.Target) (landing Landing, ok bool) {
	if s == nil || !t.IsPod() || t.Place.Unreached != "" {
		return Landing{}, false
	}
	spec := corev1.PodSpec{
		NodeName:     t.Pod.NodeName,
		NodeSelector: t.New.NodeSelector,
		Affinity:     &corev1.Affinity{NodeAffinity: &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: t.Pod.Affinity}},
		Tolerations:  slices.Concat(t.New.Tolerations, addedTolerations(t)),
	}
	key, _ := spec.Marshal()
	if landing, ok = s.cache[string(key)]; !ok {
		landing = s.land(spec)
		s.cache[string(key)] = landing
	}
	return landing, true
}

func (s *Scheduler) land(spec corev1.PodSpec) Landing {
	var landing Landing
	affinity := nodeaffinity.NewRequiredNodeAffinity(nil, spec.Affinity)
	repels := func(taint *corev1.Taint) bool {
		// Without the scheduler, only the kubelet's own check is left.
		return taint.Effect == corev1.TaintEffectNoExecute || taint.Effect == corev1.TaintEffectNoSchedule && spec.NodeName == ""
	}
	excluded := map[string]int{}
	for _, node := range s.nodes {
		lacking := maps.Clone(spec.NodeSelector)
		maps.DeleteFunc(lacking, func(key, value string) bool { return labels.Set(node.Labels).Has(key) && node.Labels[key] == value })
		hasAffinity, _ := affinity.Match(node)
		taint, isRepelled := schedulinghelpers.FindMatchingUntoleratedTaint(klog.Background(), node.Spec.Taints, spec.Tolerations, repels, false)
		switch {
		case spec.NodeName != "" && spec.NodeName != node.Name:
			excluded["not named "+spec.NodeName]++
		case len(lacking) > 0:
			excluded["without "+labels.Set(lacking).String()]++
		case !hasAffinity:
			excluded["outside the required node affinity"]++
		case isRepelled:
			excluded["with the untolerated taint "+taint.ToString()]++
		default:
			landing.Nodes = append(landing.Nodes, node.Name)
		}
	}
	for _, reason := range slices.Sorted(maps.Keys(excluded)) {
		landing.Excluded = append(landing.Excluded, prose.Count(excluded[reason], "node")+" "+reason)
	}
	return landing
}

// addedTolerations returns those that admission and the DaemonSet controller give a pod.
func addedTolerations(t *force.Target) []corev1.Toleration {
	var added []corev1.Toleration
	add := func(effect corev1.TaintEffect, keys ...string) {
		for _, key := range keys {
			added = append(added, corev1.Toleration{Key: key, Operator: corev1.TolerationOpExists, Effect: effect})
		}
	}
	add(corev1.TaintEffectNoExecute, corev1.TaintNodeNotReady, corev1.TaintNodeUnreachable)
	if t.Place.EveryNode {
		add(corev1.TaintEffectNoSchedule, corev1.TaintNodeDiskPressure, corev1.TaintNodeMemoryPressure, corev1.TaintNodePIDPressure, corev1.TaintNodeUnschedulable)
	}
	if t.Place.EveryNode && t.Pod.HostNetwork {
		add(corev1.TaintEffectNoSchedule, corev1.TaintNodeNetworkUnavailable)
	}
	return added
}

func (e *end) checkScheduling() {
	if len(e.Inventory.Nodes) == 0 {
		return
	}
	scheduler := NewScheduler(e.known.Nodes)
	e.eachTarget(func(r *force.Record, t *force.Target) {
		if landing, ok := scheduler.Land(t); ok && len(landing.Nodes) == 0 {
			e.found.Add(r.About(t), finding.Unschedulable,
				fmt.Sprintf("no node fits %s: %s", t.Describe(), strings.Join(landing.Excluded, ", ")),
				"correct the selector or add a toleration, or allow this if the pool scales from zero")
		}
	})
}
