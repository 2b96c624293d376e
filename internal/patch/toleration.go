package patch

import (
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmoor/podmoor/internal/form"
	"github.com/podmoor/podmoor/internal/yamltree"
)

func tolerationKeys() []string {
	return []string{"key", "operator", "value", "effect", "tolerationSeconds"}
}

func (r reader) readTolerations(node *yamltree.Node) *yamltree.Node {
	tolerations := yamltree.Sequence()
	for _, item := range r.Items(node, "tolerations") {
		if yamltree.IsScalar(item) {
			item = r.expandTaint(item)
		}
		tolerations.Content = append(tolerations.Content, r.readToleration(item))
	}
	return tolerations
}

// expandTaint turns kubectl's spelling, key=value:Effect, into a toleration.
func (r reader) expandTaint(taint *yamltree.Node) *yamltree.Node {
	rest, effect, _ := strings.Cut(taint.Value, ":")
	key, value, _ := strings.Cut(rest, "=")
	if key == "" {
		r.Mistake(taint, "%q has no key; write key=value:Effect, or {operator: Exists} to tolerate every taint", taint.Value)
	}
	operator := corev1.TolerationOpEqual
	if value == "" {
		operator = corev1.TolerationOpExists
	}
	toleration := yamltree.Mapping()
	toleration.Line = taint.Line
	for i, text := range []string{key, string(operator), value, effect} {
		if text != "" {
			node := yamltree.String(text)
			node.Line = taint.Line
			toleration.Content = append(toleration.Content, yamltree.String(tolerationKeys()[i]), node)
		}
	}
	return toleration
}

// readToleration keeps the user's keys and their order, and makes every value the type that Kubernetes needs.
func (r reader) readToleration(node *yamltree.Node) *yamltree.Node {
	toleration := yamltree.Mapping()
	valid := yamltree.IsMapping(node)
	for key, value := range r.SetFields(node, "a toleration", tolerationKeys()) {
		text, ok := r.Text(value, "a toleration's "+key)
		written := yamltree.String(text)
		switch {
		case !ok || text == "" && key != "tolerationSeconds":
		case key == "key":
			r.checkLabelKey(value, "toleration key")
		case key == "value":
			r.checkLabelValue(value, "toleration value")
		case key == "operator":
			ok = form.Choice(r.Reader, value, key, []corev1.TolerationOperator{corev1.TolerationOpEqual, corev1.TolerationOpExists}) != ""
		case key == "effect":
			ok = form.Choice(r.Reader, value, key, []corev1.TaintEffect{corev1.TaintEffectNoSchedule, corev1.TaintEffectPreferNoSchedule, corev1.TaintEffectNoExecute}) != ""
		default:
			seconds, err := strconv.ParseInt(text, 10, 64)
			if written = yamltree.Integer(seconds); err != nil {
				r.Mistake(value, "tolerationSeconds must be a whole number, not %q", text)
			}
		}
		valid = valid && ok
		toleration.Content = append(toleration.Content, yamltree.String(key), written)
	}
	if valid {
		r.checkToleration(node, toleration)
	}
	return toleration
}

func (r reader) checkToleration(at, toleration *yamltree.Node) {
	exists := yamltree.GetText(toleration, "operator") == string(corev1.TolerationOpExists)
	if exists && yamltree.GetText(toleration, "value") != "" {
		r.Mistake(at, "a toleration with operator Exists takes no value; remove the value, or use Equal")
	}
	if !exists && yamltree.GetText(toleration, "key") == "" {
		r.Mistake(at, "a toleration without a key needs operator Exists; add a key, or that operator to tolerate every taint")
	}
	if yamltree.Get(toleration, "tolerationSeconds") != nil && yamltree.GetText(toleration, "effect") != string(corev1.TaintEffectNoExecute) {
		r.Mistake(at, "tolerationSeconds needs effect NoExecute; set that effect, or remove tolerationSeconds")
	}
}
