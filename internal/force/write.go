package force

import (
	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/yamltree"
)

// isSame counts absent, null, {} and [] as one value.
func isSame(a, b *node) bool {
	return yamltree.IsEmpty(a) && yamltree.IsEmpty(b) || yamltree.Equal(a, b)
}

// write puts a slot's new value into the draft, with the side effects that make
// it take hold, and reports whether anything changed.
func (e *editor) write(s *slot) bool {
	changed := e.writeField(s)
	switch {
	case s.field == catalog.StorageClassName && LegacyClassPath(s.site) != nil:
		changed = e.remove(LegacyClassPath(s.site)) || changed
	case s.field == catalog.NodeSelector && s.replaces() && !s.site.ByAffinity:
		changed = e.remove(s.site.Below(s.site.NodeAffinity).Key(Required)) || changed
		if s.site.Role == catalog.PodSpec {
			changed = e.remove(s.site.Base.Key("nodeName")) || changed
		}
	}
	return changed
}

func (e *editor) writeField(s *slot) bool {
	path := s.site.Path(s.field)
	have := path.In(e.root)
	switch {
	case isSame(have, s.new):
		return false
	case yamltree.IsNull(s.new), yamltree.IsEmpty(s.new) && !s.site.Override:
		// An override is emptied instead: removed, it would inherit.
		e.draft.Delete(path)
	default:
		e.draft.Set(path, s.new)
		e.seed(s.site)
	}
	// Elsewhere, as in an Argo Workflow, `priority` means something else.
	inPodSpec := s.site.Role == catalog.PodSpec || len(path) > len(s.site.Base)+1 && path.Parent().EndsWith("spec")
	if s.field == catalog.PriorityClassName && inPodSpec && yamltree.Text(have) != yamltree.Text(s.new) {
		e.remove(path.Parent().Key("priority"))
		e.remove(path.Parent().Key("preemptionPolicy"))
	}
	return true
}

func (e *editor) seed(site catalog.Site) {
	for _, seed := range site.Seeds {
		path := site.Below(seed.Path)
		if yamltree.IsMapping(path.Parent().In(e.draft.Root())) && yamltree.IsNull(path.In(e.draft.Root())) {
			e.draft.Set(path, seed.Value)
		}
	}
}

func (e *editor) remove(path yamltree.Path) bool {
	if yamltree.IsNull(path.In(e.draft.Root())) {
		return false
	}
	e.draft.Delete(path)
	return true
}

func (e *editor) writePin(s *slot, pin Pin) {
	s.new = pin.Value
	e.writeField(s)
	for _, other := range pin.With {
		if yamltree.IsNull(other.Value) {
			e.remove(other.Path)
		} else if !yamltree.Equal(other.Path.In(e.draft.Root()), other.Value) {
			e.draft.Set(other.Path, other.Value)
		}
	}
	if s.field == catalog.StorageClassName {
		patched := s.site
		patched.Node = patched.Base.In(e.draft.Root())
		s.new = ClassInEffect(patched, e.draft.Root())
	}
}
