package patch

import (
	"slices"
	"strconv"
	"strings"

	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/yamltree"
)

// Key is what a condition looks at.
type Key string

// The keys of a selector.
const (
	KeyKind         Key = "kind"
	KeyName         Key = "name"
	KeyNamespace    Key = "namespace"
	KeyLabels       Key = "labels"
	KeyChart        Key = "chart"
	KeyHook         Key = "hook"
	KeyPart         Key = "part"
	KeyClaim        Key = "claim"
	KeyAccessMode   Key = "accessMode"
	KeyStorageClass Key = "storageClass"
	KeyStatic       Key = "static"
)

// IsForClaims reports whether only claims have the key.
func (k Key) IsForClaims() bool {
	return k == KeyClaim || k == KeyAccessMode || k == KeyStorageClass || k == KeyStatic
}

// Condition holds if one of the subject's values for Key fits one of Globs; if Negated, if none does.
type Condition struct {
	Key Key
	// Label is the label's key, for KeyLabels.
	Label   string
	Globs   []Glob
	Negated bool
}

// Fits reports whether a value fits one of the globs.
func (c Condition) Fits(value string) bool {
	for _, glob := range c.Globs {
		if glob.Matches(value) {
			return true
		}
	}
	return false
}

// Selector holds if all of its conditions do.
type Selector []Condition

// Has reports whether the selector looks at a key.
func (s Selector) Has(key Key) bool {
	return slices.ContainsFunc(s, func(c Condition) bool { return c.Key == key })
}

// AsksForStatic reports whether the selector says `static: true`.
func (s Selector) AsksForStatic() bool {
	return slices.ContainsFunc(s, func(c Condition) bool { return c.Key == KeyStatic && c.Fits("true") })
}

func (s Selector) canMatchPods() bool {
	return !slices.ContainsFunc(s, func(c Condition) bool {
		return c.Key.IsForClaims() || c.Key == KeyKind && slices.Equal(c.Globs, []Glob{"persistentvolumeclaim"})
	})
}

// Subject is an object, or a pod or claim in it, as the chart wrote it.
type Subject struct {
	// Namespace is "" if it is unknown.
	Name, Namespace, Chart string
	Hook                   bool
	// Labels holds the object's labels, and its pod or claim template's.
	Labels [2]*yamltree.Node
	Parts  []string
	// Claim is nil for anything but a claim.
	Claim *ClaimSubject

	kinds [2]string
}

// ClaimSubject is what selectors see of a claim.
type ClaimSubject struct {
	Name, StorageClass string
	AccessModes        []string
	Static             bool
}

// NewSubject describes a whole object. One without a namespace is in the release's.
func NewSubject(object manifest.Object, releaseNamespace string) Subject {
	s := Subject{Name: object.Name, Namespace: object.Namespace, Chart: object.Chart, Hook: object.Hook}
	if s.Namespace == "" {
		s.Namespace = releaseNamespace
	}
	s.Labels[0] = yamltree.Get(object.Node, "metadata", "labels")
	s.kinds = [2]string{strings.ToLower(object.Kind), strings.ToLower(object.GroupKind())}
	return s
}

func (s *Subject) fits(c Condition) bool {
	if c.Key.IsForClaims() && s.Claim == nil {
		return false
	}
	switch c.Key {
	case KeyKind:
		return c.Fits(s.kinds[0]) || c.Fits(s.kinds[1])
	case KeyName:
		return c.Fits(s.Name)
	case KeyNamespace:
		return c.Fits(s.Namespace)
	case KeyChart:
		return s.Chart != "" && c.Fits(s.Chart)
	case KeyHook:
		return c.Fits(strconv.FormatBool(s.Hook))
	case KeyPart:
		return slices.ContainsFunc(s.Parts, c.Fits)
	case KeyClaim:
		return c.Fits(s.Claim.Name)
	case KeyAccessMode:
		return slices.ContainsFunc(s.Claim.AccessModes, c.Fits)
	case KeyStorageClass:
		return c.Fits(s.Claim.StorageClass)
	case KeyStatic:
		return c.Fits(strconv.FormatBool(s.Claim.Static))
	case KeyLabels:
	}
	return slices.ContainsFunc(s.Labels[:], func(labels *yamltree.Node) bool {
		value := yamltree.Get(labels, c.Label)
		return !yamltree.IsNull(value) && c.Fits(value.Value)
	})
}

// verdict is whether a selector holds. The order makes "all" the least and "any" the greatest.
type verdict int

const (
	no verdict = iota
	dependsOnNamespace
	yes
)

func (s Selector) judge(subject *Subject) verdict {
	result := yes
	for _, c := range s {
		if c.Key == KeyNamespace && subject.Namespace == "" && !slices.Contains(c.Globs, "*") {
			result = dependsOnNamespace
		} else if subject.fits(c) == c.Negated {
			return no
		}
	}
	return result
}
