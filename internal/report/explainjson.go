package report

import (
	"io"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/force"
)

type jsonObject struct {
	jsonRef
	Targets []jsonTarget `json:"targets"`
}

type jsonTarget struct {
	Type   string      `json:"type"`
	Path   string      `json:"path"`
	Parts  []string    `json:"parts,omitempty"`
	Claim  *jsonClaim  `json:"claim,omitempty"`
	Old    jsonValues  `json:"old"`
	New    jsonValues  `json:"new"`
	Fields []jsonField `json:"fields"`
	Nodes  []string    `json:"nodes,omitzero"`
}

type jsonClaim struct {
	Name        string   `json:"name"`
	AccessModes []string `json:"accessModes,omitempty"`
	Size        string   `json:"size,omitempty"`
	Static      bool     `json:"static"`
}

type jsonValues struct {
	NodeSelector      map[string]string   `json:"nodeSelector,omitempty"`
	Tolerations       []corev1.Toleration `json:"tolerations,omitempty"`
	PriorityClassName *string             `json:"priorityClassName,omitempty"`
	StorageClassName  *string             `json:"storageClassName,omitempty"`
}

type jsonField struct {
	Field   catalog.Field `json:"field"`
	Outcome force.Outcome `json:"outcome"`
	Rules   []string      `json:"rules,omitempty"`
	Reason  string        `json:"reason,omitempty"`
}

// JSON writes the explanation for a program.
func (e Explanation) JSON(w io.Writer) error {
	objects := make([]jsonObject, len(e.Records))
	for i, record := range e.Records {
		objects[i].jsonRef = newJSONRef(record.Ref)
		for _, target := range record.Targets {
			objects[i].Targets = append(objects[i].Targets, e.newJSONTarget(target))
		}
	}
	return writeJSON(w, struct {
		Objects  []jsonObject  `json:"objects"`
		Findings []jsonFinding `json:"findings"`
		Total    total         `json:"total"`
	}{objects, newJSONFindings(e.Findings), e.total()})
}

func (e Explanation) newJSONTarget(t *force.Target) jsonTarget {
	target := jsonTarget{Type: "pod", Path: t.Base.String(), Parts: t.Parts, Old: jsonValues(t.Old), New: jsonValues(t.New)}
	if t.Claim != nil {
		target.Type, target.Claim = "claim", &jsonClaim{t.Claim.Name, t.Claim.AccessModes, t.Claim.Size, t.Claim.Static}
	}
	for _, field := range t.Fields {
		target.Fields = append(target.Fields, jsonField{field.Name, field.Outcome, field.RuleNames(), field.Reason})
	}
	if landing, ok := e.Scheduler.Land(t); ok {
		target.Nodes = append([]string{}, landing.Nodes...)
	}
	return target
}
