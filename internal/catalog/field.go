package catalog

// Field is one of the four fields that podmoor sets.
type Field string

// The fields.
const (
	NodeSelector      Field = "nodeSelector"
	Tolerations       Field = "tolerations"
	PriorityClassName Field = "priorityClassName"
	StorageClassName  Field = "storageClassName"
)

// Fields returns all four.
func Fields() []Field { return []Field{NodeSelector, Tolerations, PriorityClassName, StorageClassName} }

// PodFields returns the three that a pod has.
func PodFields() []Field { return []Field{NodeSelector, Tolerations, PriorityClassName} }
