package check

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/force"
	"github.com/podmoor/podmoor/internal/patch"
	"github.com/podmoor/podmoor/internal/yamltree"
)

// checkKubeDirectorRoles holds a cluster's roles to the minimums of its app, as KubeDirector's webhook will.
func (e *end) checkKubeDirectorRoles() error {
	for _, r := range e.records {
		if r.GroupKind() != catalog.KubeDirectorCluster {
			continue
		}
		minimums, err := e.minimumsOfApp(r)
		if err != nil {
			return err
		}
		for _, role := range r.Targets {
			if role.Pod == nil || len(role.Base) == 0 {
				continue
			}
			least, ok := minimums[role.Base[len(role.Base)-1].Name]
			if !ok {
				continue
			}
			source := fmt.Sprintf("the KubeDirectorApp %q", r.App)
			storage := role.Base.Key("storage")
			if i := slices.IndexFunc(r.Targets, func(t *force.Target) bool { return slices.Equal(t.Base, storage) }); i >= 0 {
				e.requireSize(r, r.Targets[i], least, source)
			} else {
				e.requireClaim(r, role, least, source)
			}
		}
	}
	return nil
}

// minimumsOfApp prefers the app in the cluster's own namespace, as the operator does.
func (e *end) minimumsOfApp(cluster *force.Record) (minimums map[string]patch.MinStorage, err error) {
	var app *yamltree.Node
	for _, candidate := range e.known.Apps {
		if candidate.Name == cluster.App && (app == nil || cmp.Or(candidate.Namespace, e.Namespace) == cmp.Or(cluster.Namespace, e.Namespace)) {
			app = candidate.Node
		}
	}
	if app == nil && e.known.FetchApp != nil {
		app, err = e.known.FetchApp(cluster.Ref, cluster.App, e.Namespace)
	}
	minimums = map[string]patch.MinStorage{}
	for _, role := range yamltree.Items(yamltree.Get(app, "spec", "roles")) {
		if size, err := resource.ParseQuantity(yamltree.GetText(role, "minStorage", "size")); err == nil {
			minimums[yamltree.GetText(role, "id")] = patch.MinStorage{
				Size:                   size,
				EphemeralModeSupported: yamltree.GetText(role, "minStorage", "ephemeralModeSupported") == "true",
			}
		}
	}
	return minimums, err
}
