package catalog

import (
	"cmp"
	"slices"

	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/yamltree"
)

// Site is one pod or claim in an object.
type Site struct {
	*Place
	// Base leads to it, and Node is what stands there: nil if it is yet to be created.
	Base yamltree.Path
	Node *yamltree.Node
	// Nearest is the last node that exists on the way to it.
	Nearest *yamltree.Node
}

// IsEphemeral reports whether the site is a generic ephemeral volume.
func (s Site) IsEphemeral() bool {
	return slices.ContainsFunc(s.Base, func(step yamltree.Step) bool {
		return !step.IsItem && (step.Name == "ephemeral" || step.Name == "ephemeralVolumeSource")
	})
}

// Path leads from the object's root to a field that the site takes.
func (s Site) Path(field Field) yamltree.Path { return s.Below(s.Paths[field]) }

// Below leads from the object's root to a path below the site.
func (s Site) Below(path yamltree.Path) yamltree.Path { return slices.Concat(s.Base, path) }

// Metadata leads to the metadata of the pod or claim template, if the site is in one.
func (s Site) Metadata() (path yamltree.Path, ok bool) {
	return s.Base.Parent().Key("metadata"), s.Base.EndsWith("spec")
}

// Survey is what the catalogue makes of an object.
type Survey struct {
	Sites []Site
	// Guessed is true if the kind is unknown, and the sites were found by shape.
	Guessed bool
	Strays  []Stray
}

// Survey finds an object's pods and claims.
func (c *Catalog) Survey(t manifest.Type, root *yamltree.Node) (Survey, error) {
	kind := c.Lookup(t)
	switch {
	case kind == nil && isOpenToGuessing(t):
		sites, err := guess(root)
		return Survey{Sites: sites, Guessed: true}, err
	case kind == nil || len(kind.Places) == 0:
		return Survey{}, nil
	}
	f := finder{root: root}
	hasPods, podsAccountedFor := false, false
	for _, place := range kind.Places {
		if !place.AppliesTo(t.Version()) {
			continue
		}
		met, err := f.addPlace(place)
		if err != nil {
			return Survey{}, err
		}
		if place.Role != Claim && !place.Override {
			hasPods, podsAccountedFor = true, podsAccountedFor || met
		}
	}
	if hasPods && !podsAccountedFor {
		f.sites = append(f.sites, Site{Place: &Place{Role: Pod, Unreached: "the object has nothing at " + kind.firstPodPattern().String()}, Nearest: root})
	}
	addVolumes := f.addEphemeralVolumes
	if kind.IsBuiltIn() {
		addVolumes = f.addPodVolumes
	}
	err := addVolumes()
	return Survey{Sites: f.sites, Strays: kind.findStrays(t, root)}, err
}

func (k *Kind) firstPodPattern() Pattern {
	return k.Places[slices.IndexFunc(k.Places, func(p *Place) bool { return p.Role != Claim })].At[0]
}

type finder struct {
	root  *yamltree.Node
	sites []Site
	// taken holds the fields' paths, so that the first place to name one has it.
	taken map[string]bool
}

// addPlace reports whether the object has the place's `at`, whatever its conditions say.
func (f *finder) addPlace(place *Place) (met bool, err error) {
	for _, pattern := range place.At {
		matches, err := pattern.find(match{node: f.root})
		if err != nil {
			return false, err
		}
		for _, at := range matches {
			met = true
			if slices.ContainsFunc(place.conditions, func(c condition) bool { return !c.holds(f.root, at) }) {
				continue
			}
			for _, base := range place.Bases {
				if err := f.add(place, at, base); err != nil {
					return false, err
				}
			}
		}
	}
	return met, nil
}

func (f *finder) add(place *Place, at match, path yamltree.Path) error {
	base, err := at.descend(path)
	if err != nil {
		return err
	}
	var identity string
	for _, field := range place.Fields() {
		if path, ok := place.Paths[field]; ok {
			value, err := base.descend(path)
			if err != nil {
				return err
			}
			if identity == "" {
				identity = identify(value.path)
			}
		}
	}
	if identity != "" && f.taken[identity] {
		return nil
	}
	if f.taken == nil {
		f.taken = map[string]bool{}
	}
	f.taken[identity] = true
	f.sites = append(f.sites, Site{Place: place, Base: base.path, Node: base.node, Nearest: cmp.Or(base.node, at.node)})
	return nil
}

// identify spells a path by index, since two items may have one name.
func identify(path yamltree.Path) string {
	path = slices.Clone(path)
	for i, step := range path {
		if step.IsItem && step.Index != yamltree.ByName {
			path[i].Name = ""
		}
	}
	return path.String()
}

// addPodVolumes adds the generic ephemeral volumes of a built-in kind's pod.
func (f *finder) addPodVolumes() error {
	if len(f.sites) == 0 || f.sites[0].Role != PodSpec {
		return nil
	}
	pod := f.sites[0]
	templates, err := Pattern{{Name: "volumes"}, eachItem, {Name: "ephemeral"}, {Name: "volumeClaimTemplate"}}.find(match{pod.Base, pod.Node})
	for _, template := range templates {
		err = cmp.Or(err, f.add(standardClaim(), template, yamltree.Keys("spec")))
	}
	return err
}

// addEphemeralVolumes looks everywhere, since operators pass volumes on under many names.
func (f *finder) addEphemeralVolumes() (err error) {
	walk(f.root, func(at match) {
		if at.path.EndsWith("volumeClaimTemplate") && at.path.Parent().EndsWith("ephemeral") && yamltree.Get(at.node, "spec") != nil {
			err = cmp.Or(err, f.add(standardClaim(), at.detached(), yamltree.Keys("spec")))
		}
	})
	return err
}

func standardClaim() *Place {
	return &Place{
		Role:  Claim,
		Paths: map[Field]yamltree.Path{StorageClassName: yamltree.Keys("storageClassName")},
		Size:  yamltree.Keys("resources", "requests", "storage"),
	}
}
