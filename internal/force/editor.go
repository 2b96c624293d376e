package force

import (
	"cmp"
	"slices"

	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/patch"
	"github.com/podmoor/podmoor/internal/yamledit"
	"github.com/podmoor/podmoor/internal/yamltree"
)

// editor decides each field of one object's targets.
type editor struct {
	root  *node
	draft *yamledit.Draft
	pins  []Pin
	slots []*slot
	// sources holds the pod fields that are settled, and that others may inherit.
	sources []*slot
}

// slot is one field of one target.
type slot struct {
	chain
	target      *Target
	site        catalog.Site
	targetIndex int
	result      *Field
	old, new    *node
}

func (e *editor) add(index int, target *Target, site catalog.Site, matches []patch.Match) {
	fields := site.Fields()
	target.Fields = make([]Field, len(fields))
	for i, field := range fields {
		e.slots = append(e.slots, &slot{chain: newChain(field, matches), target: target, site: site, targetIndex: index, result: &target.Fields[i]})
	}
}

func (s *slot) mayInherit() bool { return s.site.Override || slices.Contains(s.site.Inherits, s.field) }

func (e *editor) edit() error {
	for _, inheriting := range []bool{false, true} {
		for _, s := range e.slots {
			if s.mayInherit() != inheriting {
				continue
			}
			if err := e.settle(s); err != nil {
				return err
			}
			s.target.Old.set(s.site, s.field, s.old)
			s.target.New.set(s.site, s.field, s.new)
		}
	}
	for _, s := range e.slots {
		if s.field == catalog.NodeSelector {
			if err := e.readPlacement(s); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e *editor) settle(s *slot) error {
	takes := s.site.Takes(s.field)
	if takes {
		s.old = s.site.Path(s.field).In(e.root)
		if err := checkType(s.site, s.field, s.old); err != nil {
			return err
		}
	}
	switch {
	case s.mayInherit() && yamltree.IsNull(s.old):
		return e.inherit(s)
	case !takes:
		return s.miss(cmp.Or(s.site.Unreached, "the operator has no such setting"))
	case s.field == catalog.StorageClassName:
		s.old = ClassInEffect(s.site, e.root)
	default:
		e.sources = append(e.sources, s)
	}
	if i := slices.IndexFunc(e.pins, func(p Pin) bool { return p.Target == s.targetIndex && p.Field == s.field }); i >= 0 {
		*s.result = Field{Name: s.field, Outcome: Existing, Rules: s.rules}
		e.writePin(s, e.pins[i])
		return nil
	}
	if s.target.Claim != nil && s.target.Claim.Static {
		return e.forceStatic(s)
	}
	return e.force(s)
}

func (s *slot) filter(start *node) (*node, []patch.Match, error) {
	if s.field == catalog.NodeSelector && s.site.ByAffinity {
		return s.runAsAffinity(start)
	}
	return s.run(start)
}

func (e *editor) force(s *slot) (err error) {
	var setBy []patch.Match
	if s.new, setBy, err = s.filter(s.old); err != nil {
		return err
	}
	changed := len(setBy) > 0 && e.write(s)
	*s.result = s.outcome(changed, setBy)
	return nil
}

// forceStatic lets only the rules that ask for static claims move one.
func (e *editor) forceStatic(s *slot) error {
	wanted, wantedBy, err := s.run(s.old)
	if err != nil {
		return err
	}
	s.chain = s.forStaticClaim()
	if err := e.force(s); err != nil || s.result.IsSetByRule() || len(wantedBy) == 0 {
		return err
	}
	*s.result = Field{Name: s.field, Outcome: Static, Rules: wantedBy}
	if yamltree.Equal(wanted, s.old) {
		s.result.Outcome = AlreadySet
	}
	return nil
}

// miss records a field that has no place, which matters only if the rules would put something there.
func (s *slot) miss(reason string) error {
	wanted, wantedBy, err := s.run(nil)
	*s.result = Field{Name: s.field, Outcome: NoRule}
	if !yamltree.IsEmpty(wanted) {
		*s.result = Field{Name: s.field, Outcome: Unreached, Rules: wantedBy, Reason: reason}
	}
	return err
}

// inherit leaves a field unset unless the rules want another value here than it would inherit.
func (e *editor) inherit(s *slot) error {
	source := e.sourceOf(s)
	if source == nil {
		source = &slot{}
	}
	s.old, s.new = source.old, source.new
	*s.result = Field{Name: s.field, Outcome: Inherited}
	if s.hasSameRules(source.chain) {
		return nil
	}
	wanted, setBy, err := s.filter(source.old)
	switch {
	case err != nil || isSame(wanted, source.new):
	case !s.site.Takes(s.field) || yamltree.IsEmpty(wanted):
		*s.result = Field{Name: s.field, Outcome: Unreached, Rules: s.rules, Reason: "it inherits the value, and the rules want another one here"}
	default:
		s.new = wanted
		*s.result = s.outcome(e.write(s), setBy)
		e.sources = append(e.sources, s)
	}
	return err
}

// sourceOf returns the nearest slot that a field is inherited from.
func (e *editor) sourceOf(s *slot) *slot {
	var nearest *slot
	most := -1
	for _, source := range e.sources {
		shared := source.site.Base.SharedSteps(s.site.Base)
		encloses := shared == len(source.site.Base)
		if source.field == s.field && shared > most && (encloses || !source.site.Override) {
			nearest, most = source, shared
		}
	}
	return nearest
}

// readPlacement records what decides a pod's node besides the three fields.
func (e *editor) readPlacement(s *slot) (err error) {
	pod := s.target.Pod
	if s.site.Unreached != "" {
		return nil
	}
	if s.site.Role == catalog.PodSpec {
		pod.NodeName = yamltree.GetText(s.site.Base.In(e.draft.Root()), "nodeName")
	}
	nodeAffinity := s.site.Below(s.site.NodeAffinity).In(e.draft.Root())
	if s.site.ByAffinity {
		nodeAffinity = s.new
	}
	if pod.Affinity, err = readAffinity(s.site, nodeAffinity); err != nil || !s.result.IsSetByRule() {
		return err
	}
	pod.Forced = map[string]string{}
	for _, rule := range s.result.Rules {
		for key, value := range yamltree.Entries(rule.Values[catalog.NodeSelector]) {
			if final, ok := s.target.New.NodeSelector[key.Value]; ok && final == value.Value {
				pod.Forced[key.Value] = final
			}
		}
	}
	return nil
}
