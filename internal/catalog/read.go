package catalog

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/podmoor/podmoor/internal/form"
	"github.com/podmoor/podmoor/internal/yamltree"
)

// PlaceKeys returns the keys of a place.
func PlaceKeys() []string {
	return []string{
		"at", "if", "version", "pod", "podSpec", "claim",
		"nodeSelector", "nodeAffinity", "tolerations", "priorityClassName", "storageClassName", "claimSpec", "size",
		"lacks", "inherits", "override", "unreached", "follows", "everyNode", "seed",
	}
}

// ReadKinds reads a data file's root, or a patch's `kinds`.
func ReadKinds(r *form.Reader, root *yamltree.Node) map[string]*Kind {
	kinds := map[string]*Kind{}
	r.IsMapping(root, "kinds")
	for name, places := range yamltree.Entries(root) {
		// An entry without its group would never apply.
		isCore := slices.Contains([]string{"Pod", "PodTemplate", "ReplicationController", "PersistentVolumeClaim"}, name.Value)
		if strings.IndexByte(name.Value, '.') < 1 && !isCore || strings.ContainsAny(name.Value, "/ *") {
			r.Mistake(name, "%q is not a kind; write Kind.group, as in Cluster.postgresql.cnpg.io", name.Value)
		}
		kind := &Kind{Name: name.Value}
		for _, place := range r.Items(places, name.Value) {
			kind.Places = append(kind.Places, readPlace(r, place))
		}
		kind.strays = sync.OnceValue(kind.listStrays)
		kinds[kind.Name] = kind
	}
	return kinds
}

type placeReader struct {
	*form.Reader
	*Place
	given map[Field]yamltree.Path
	lacks []Field
}

func readPlace(reader *form.Reader, n *yamltree.Node) *Place {
	r := placeReader{Reader: reader, Place: &Place{}, given: map[Field]yamltree.Path{}}
	for key, value := range r.SetFields(n, "a place", PlaceKeys()) {
		r.read(key, value)
	}
	if yamltree.IsMapping(n) {
		r.complete(n)
	}
	return r.Place
}

func (r *placeReader) read(key string, value *yamltree.Node) {
	switch key {
	case "at":
		r.At = r.patterns(value, key)
	case "if":
		for _, text := range r.Texts(value, key) {
			c, err := parseCondition(text)
			if err != nil {
				r.Mistake(value, "%q is not a condition; write a, !a, a=b or a!=b, where a is a path", text)
			}
			r.conditions = append(r.conditions, c)
		}
	case "version":
		r.version, _ = r.Text(value, key)
	case "pod", "podSpec", "claim":
		if r.Bases != nil {
			r.Mistake(value, "a place has one of pod, podSpec and claim; make it two places")
		}
		r.Role, r.Bases = map[string]Role{"pod": Pod, "podSpec": PodSpec, "claim": Claim}[key], r.paths(value, key)
	case "nodeAffinity":
		r.NodeAffinity = r.path(value, key)
	case "claimSpec":
		r.ClaimSpec = r.path(value, key)
	case "size":
		r.Size = r.path(value, key)
	case "lacks":
		r.lacks = form.Choices(r.Reader, value, "a field", PodFields())
	case "inherits":
		r.Inherits = form.Choices(r.Reader, value, "a field", PodFields())
	case "override":
		r.Override = r.Bool(value, key)
	case "everyNode":
		r.EveryNode = r.Bool(value, key)
	case "unreached":
		r.Unreached, _ = r.Text(value, key)
	case "follows":
		r.Follows, _ = r.Text(value, key)
	case "seed":
		r.IsMapping(value, key)
		for path, seed := range yamltree.Entries(value) {
			r.Seeds = append(r.Seeds, Seed{r.path(path, key), seed})
		}
	default:
		r.given[Field(key)] = r.path(value, key)
	}
}

// complete fills in what the place leaves to its role.
func (r *placeReader) complete(n *yamltree.Node) {
	if _, hasSelector := r.given[NodeSelector]; r.NodeAffinity != nil && !hasSelector {
		r.given[NodeSelector], r.ByAffinity = r.NodeAffinity, true
	} else if r.NodeAffinity == nil {
		r.NodeAffinity = yamltree.Keys("affinity", "nodeAffinity")
	}
	if _, hasClass := r.given[StorageClassName]; r.Bases == nil {
		r.Bases = []yamltree.Path{{}}
		if hasClass {
			r.Role = Claim
		}
	}
	r.Paths = map[Field]yamltree.Path{}
	for _, field := range r.Place.Fields() {
		if r.Unreached == "" && !slices.Contains(r.lacks, field) && !slices.Contains(r.Inherits, field) {
			r.Paths[field] = yamltree.Keys(string(field))
		}
	}
	maps.Copy(r.Paths, r.given)
	if r.Size == nil {
		r.Size = r.ClaimSpec.Key("resources", "requests", "storage")
	}
	switch {
	case yamltree.IsEmpty(yamltree.Get(n, "at")):
		r.Mistake(n, "a place needs `at`, a path that exists in the object, such as spec")
	case r.Role == Shared && len(r.Paths) == 0:
		r.Mistake(n, "this place holds nothing; give it pod, podSpec, claim or the path of a field")
	case r.Takes(StorageClassName) && (r.Role != Claim || len(r.Paths) > 1):
		r.Mistake(n, "a place is a pod or a claim, not both; make it two places")
	}
}

func (r *placeReader) patterns(n *yamltree.Node, what string) []Pattern {
	var patterns []Pattern
	for _, text := range r.Texts(n, what) {
		for _, choice := range expandBraces(text) {
			pattern, err := parsePattern(choice)
			if err != nil {
				r.Mistake(n, "%q is not a path; %v", text, err)
			} else if len(pattern) > 0 && pattern[0].Name == "status" && what == "at" {
				r.Mistake(n, "status belongs to the operator, and is never patched; use a path under spec")
			}
			patterns = append(patterns, pattern)
		}
	}
	return patterns
}

func (r *placeReader) paths(n *yamltree.Node, what string) []yamltree.Path {
	paths := []yamltree.Path{}
	for _, pattern := range r.patterns(n, what) {
		if slices.Contains(pattern, eachItem) || slices.Contains(pattern, eachValue) {
			r.Mistake(n, "%s is created if it is missing, so it cannot hold [] or *; move that part to `at`", what)
		}
		paths = append(paths, yamltree.Path(pattern))
	}
	if yamltree.IsEmpty(n) {
		r.Mistake(n, "%s needs a path; `.` is the one in `at`", what)
	}
	return paths
}

func (r *placeReader) path(n *yamltree.Node, what string) yamltree.Path {
	paths := r.paths(n, what)
	if len(paths) > 1 {
		r.Mistake(n, "%s takes one path; put the choices in at, pod or claim", what)
	}
	if len(paths) == 0 {
		return yamltree.Path{}
	}
	return paths[0]
}
