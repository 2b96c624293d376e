package catalog

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/yamltree"
)

// PolicyDomains returns the API domains of policy engines, whose objects describe pods without making any.
func PolicyDomains() []string { return []string{"kyverno.io", "gatekeeper.sh"} }

// isOpenToGuessing is false for those, and for Kubernetes' own kinds, which are all known.
func isOpenToGuessing(t manifest.Type) bool {
	if slices.ContainsFunc(PolicyDomains(), func(domain string) bool { return strings.HasSuffix("."+t.Group(), "."+domain) }) {
		return false
	}
	// A workload with a misspelt kind or group is still worth naming.
	workloads := []string{"Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "Job", "CronJob"}
	return !t.IsBuiltIn() || t.Group() == "apps" || t.Group() == "batch" || slices.Contains(workloads, t.Kind)
}

// mayHaveShape is false only if guess would find nothing: no key that it looks
// for stands in the text, and no escape that could spell one.
func mayHaveShape(text []byte) bool {
	for _, key := range []string{"containers", "volumeClaimTemplate", "volumeClaimTemplates", "tolerations", "ClassName"} {
		for _, rest, found := bytes.Cut(text, []byte(key)); found; _, rest, found = bytes.Cut(rest, []byte(key)) {
			// Followed by more text, the word is prose.
			if after := bytes.TrimLeft(rest, " \t"); len(after) == 0 || !isWordOrSentence(after[0]) {
				return true
			}
		}
	}
	return slices.ContainsFunc([]string{`\x`, `\u`, `\U`, "\\\n", "\\\r"}, func(escape string) bool { return bytes.Contains(text, []byte(escape)) })
}

func isWordOrSentence(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c == '.' || c == '_' || c == '-'
}

// guess finds the pods and claims of an unknown kind by their shape. What only
// hints at a pod or claim becomes a site that takes nothing, and so is named.
func guess(root *yamltree.Node) (sites []Site, err error) {
	f := finder{root: root}
	walk(root, func(at match) {
		switch {
		case at.path.EndsWith("spec") && at.path.Parent().EndsWith("template") && hasContainers(at.node):
			err = cmp.Or(err, f.add(standardPod(), at.detached(), nil))
		case isClaimTemplate(at):
			err = cmp.Or(err, f.add(standardClaim(), at.detached(), yamltree.Keys("spec")))
		}
	})
	err = cmp.Or(err, f.addEphemeralVolumes())
	found := map[*yamltree.Node]bool{}
	for _, site := range f.sites {
		found[site.Node] = true
	}
	walk(root, func(at match) {
		for _, role := range hintedRoles(at.node) {
			if !found[at.node] {
				place := &Place{Role: role, Unreached: "the kind is not in the catalogue"}
				f.sites = append(f.sites, Site{Place: place, Base: at.detached().path, Node: at.node, Nearest: at.node})
			}
		}
	})
	return f.sites, err
}

// hintedRoles leaves nodeSelector out: many kinds use one to select nodes for something other than pods.
func hintedRoles(node *yamltree.Node) []Role {
	var roles []Role
	if hasContainers(node) || yamltree.IsSequence(yamltree.Get(node, "tolerations")) || yamltree.IsScalar(yamltree.Get(node, "priorityClassName")) {
		roles = append(roles, Pod)
	}
	if yamltree.IsScalar(yamltree.Get(node, "storageClassName")) {
		roles = append(roles, Claim)
	}
	return roles
}

func hasContainers(spec *yamltree.Node) bool {
	return slices.ContainsFunc(yamltree.Items(yamltree.Get(spec, "containers")), func(container *yamltree.Node) bool {
		return yamltree.GetText(container, "name") != "" && yamltree.GetText(container, "image") != ""
	})
}

func isClaimTemplate(at match) bool {
	inList := at.path[len(at.path)-1].IsItem && at.path.Parent().EndsWith("volumeClaimTemplates")
	return (inList || at.path.EndsWith("volumeClaimTemplate")) && yamltree.IsMapping(yamltree.Get(at.node, "spec"))
}

func standardPod() *Place {
	place := &Place{Role: PodSpec, Paths: map[Field]yamltree.Path{}, NodeAffinity: yamltree.Keys("affinity", "nodeAffinity")}
	for _, field := range PodFields() {
		place.Paths[field] = yamltree.Keys(string(field))
	}
	return place
}

// walk visits every mapping below the root, but none in a status or metadata.
// The paths share their memory: a visitor that keeps one detaches it.
func walk(root *yamltree.Node, visit func(match)) {
	path := make(yamltree.Path, 0, 32)
	var descend func(step yamltree.Step, node *yamltree.Node)
	descend = func(step yamltree.Step, node *yamltree.Node) {
		if len(node.Content) == 0 || !step.IsItem && (step.Name == "status" || step.Name == "metadata") {
			return
		}
		path = append(path, step)
		if yamltree.IsMapping(node) {
			visit(match{path, node})
		}
		for key, value := range yamltree.Entries(node) {
			descend(yamltree.Step{Name: key.Value}, value)
		}
		for i, item := range yamltree.Items(node) {
			descend(yamltree.Step{Name: itemName(item), IsItem: true, Index: i}, item)
		}
		path = path[:len(path)-1]
	}
	for key, value := range yamltree.Entries(root) {
		descend(yamltree.Step{Name: key.Value}, value)
	}
}

func (m match) detached() match { return match{slices.Clone(m.path), m.node} }
