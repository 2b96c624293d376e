package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/force"
	"github.com/podmoor/podmoor/internal/inventory"
)

// checkKubeDirectorRoles holds a cluster's roles to the minimums of its app, as KubeDirector's webhook will.
func (e *end) checkKubeDirectorRoles() error {
	for _, r := range e.records {
		if r.GroupKind() != catalog.KubeDirectorCluster {
			continue
		}
		app, err := e.appOf(r)
		if err != nil {
			return err
		}
		for _, role := range r.Targets {
			if role.Pod == nil || len(role.Base) == 0 {
				continue
			}
			least, ok := app.MinStorage[role.Base[len(role.Base)-1].Name]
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

// appOf prefers the app in the cluster's own namespace, as the operator does.
func (e *end) appOf(cluster *force.Record) (app inventory.App, err error) {
	for _, candidate := range e.known.Apps {
		if candidate.Name == cluster.App && (app.Name == "" || cmp.Or(candidate.Namespace, e.Namespace) == cmp.Or(cluster.Namespace, e.Namespace)) {
			app = candidate
		}
	}
	if app.Name == "" && e.known.FetchApp != nil {
		return e.known.FetchApp(cluster.Ref, cluster.App, e.Namespace)
	}
	return app, nil
}
