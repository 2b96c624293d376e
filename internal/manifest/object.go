package manifest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"helm.sh/helm/v3/pkg/release"

	"github.com/podmoor/podmoor/internal/yamltree"
)

// helm4SourceAnnotation stands where Helm 3 has its `# Source:` comment.
const helm4SourceAnnotation = "postrenderer.helm.sh/postrender-filename"

// Type is what an object says it is.
type Type struct{ APIVersion, Kind string }

// Group returns the API group; "" for the core one.
func (t Type) Group() string {
	return t.APIVersion[:max(strings.IndexByte(t.APIVersion, '/'), 0)]
}

// Version returns the API version without its group.
func (t Type) Version() string { return t.APIVersion[strings.IndexByte(t.APIVersion, '/')+1:] }

// GroupKind returns `Kind.group`, or the kind alone in the core group.
func (t Type) GroupKind() string {
	if group := t.Group(); group != "" {
		return t.Kind + "." + group
	}
	return t.Kind
}

// BuiltInGroups returns Kubernetes' own API groups that have a dot. The suffix
// alone does not tell: sparkoperator.k8s.io is an operator's.
func BuiltInGroups() []string {
	return []string{
		"admissionregistration.k8s.io", "apiextensions.k8s.io", "apiregistration.k8s.io", "certificates.k8s.io",
		"coordination.k8s.io", "discovery.k8s.io", "events.k8s.io", "flowcontrol.apiserver.k8s.io", "networking.k8s.io",
		"node.k8s.io", "rbac.authorization.k8s.io", "resource.k8s.io", "scheduling.k8s.io", "storage.k8s.io",
	}
}

// IsBuiltIn reports whether the group is Kubernetes' own. A CRD's must have a dot.
func (t Type) IsBuiltIn() bool {
	group := t.Group()
	return !strings.Contains(group, ".") || slices.Contains(BuiltInGroups(), group)
}

// Ref identifies an object, and holds none of its content.
type Ref struct {
	Position
	Type
	Namespace, Name string
	// Source is the template that made the object, and Chart the innermost chart of that.
	Source, Chart string
	Hook          bool
}

// String returns `Kind namespace/name`.
func (r Ref) String() string {
	if r.Namespace != "" {
		return r.Kind + " " + r.Namespace + "/" + r.Name
	}
	return strings.TrimSpace(r.Kind + " " + r.Name)
}

// WithSource returns String, followed by the template if that is known.
func (r Ref) WithSource() string {
	if r.Source != "" {
		return r.String() + " (" + r.Source + ")"
	}
	return r.String()
}

func (r Ref) isList() bool { return r.Kind == "" || strings.HasSuffix(r.Kind, "List") }

// forItems returns what a List's items inherit from it.
func (r Ref) forItems() Ref {
	return Ref{Type: Type{r.APIVersion, strings.TrimSuffix(r.Kind, "List")}, Source: r.Source, Hook: r.Hook}
}

// Object is a Kubernetes object in a piece.
type Object struct {
	Ref
	Node *yamltree.Node
	// Path leads to it from the piece's root.
	Path yamltree.Path

	firstLine int
}

// Header returns the object with only what selectors see, so that keeping it does not keep its tree.
func (o Object) Header() Object {
	header := Object{Ref: o.Ref}
	if labels := yamltree.Get(o.Node, "metadata", "labels"); labels != nil {
		header.Node = yamltree.Mapping(yamltree.String("metadata"), yamltree.Mapping(yamltree.String("labels"), labels))
	}
	return header
}

// LineOf returns the line of the file at which a node of the object stands.
func (o Object) LineOf(node *yamltree.Node) int {
	if node == nil {
		return o.Line
	}
	return o.firstLine + node.Line - 1
}

// Locate gives an error in the object its file, line and name.
func (o Object) Locate(err error) error {
	if err == nil {
		return nil
	}
	if fault, ok := errors.AsType[*yamltree.Error](err); ok {
		return fmt.Errorf("%s:%d: %s: %s", o.File, o.firstLine+fault.Line-1, o.WithSource(), fault.Message)
	}
	return fmt.Errorf("%s: %s: %w", o.Position, o.WithSource(), err)
}

func (p *Piece) collect(node *yamltree.Node, path yamltree.Path, outer Ref) error {
	if !yamltree.IsMapping(node) {
		return nil
	}
	object := Object{Ref: identify(node, outer), Node: node, Path: path, firstLine: p.Line}
	object.Position = Position{p.File, object.LineOf(node)}
	items := yamltree.Get(node, "items")
	switch {
	case object.isList() && yamltree.IsSequence(items):
		return p.collectItems(items, path.Key("items"), object.Ref)
	case object.Kind == "", object.Kind == "ResourceList":
	case object.isList() && object.IsBuiltIn() && !yamltree.IsNull(items):
		return object.Locate(yamltree.WrongType(items, yamltree.Keys("items"), "a list"))
	default:
		p.Objects = append(p.Objects, object)
	}
	return nil
}

func (p *Piece) collectItems(items *yamltree.Node, path yamltree.Path, list Ref) error {
	for i, item := range items.Content {
		if err := p.collect(item, path.Item(i, ""), list.forItems()); err != nil {
			return err
		}
	}
	return nil
}

func identify(node *yamltree.Node, outer Ref) Ref {
	metadata := yamltree.Get(node, "metadata")
	annotations := yamltree.Get(metadata, "annotations")
	ref := Ref{
		Type: Type{
			APIVersion: cmp.Or(yamltree.GetText(node, "apiVersion"), outer.APIVersion),
			Kind:       cmp.Or(yamltree.GetText(node, "kind"), outer.Kind),
		},
		Namespace: yamltree.GetText(metadata, "namespace"),
		Name:      cmp.Or(yamltree.GetText(metadata, "name"), yamltree.GetText(metadata, "generateName")),
		Source:    cmp.Or(outer.Source, yamltree.GetText(annotations, helm4SourceAnnotation)),
		Hook:      outer.Hook || yamltree.Get(annotations, release.HookAnnotation) != nil,
	}
	ref.Chart = cmp.Or(
		chartOfTemplate(ref.Source),
		withoutVersion(yamltree.GetText(metadata, "labels", "helm.sh/chart")),
		withoutVersion(yamltree.GetText(metadata, "labels", "chart")),
	)
	return ref
}
