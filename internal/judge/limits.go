package judge

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
)

// Limit is a pair of inputs on either side of a limit.
type Limit struct {
	Name string
	// Message is part of the refusal.
	Message string
	// Within is nil if another pair covers it.
	Within, Past Input
	// Pods is how many there are in Within.
	Pods int
	Cost Cost
}

// Cost is what it takes to run a pair.
type Cost int

// The costs.
const (
	Quick Cost = iota
	// Slow takes seconds.
	Slow
	// Dense also takes more than the 0.8 GB that Go's reservations leave of a 2 GB address space.
	Dense
)

// Capped returns a command that runs with 2 GB: of address space, which is the stricter, or else of memory.
func Capped(cost Cost, args ...string) *exec.Cmd {
	resource := "-v"
	if cost == Dense {
		resource = "-d"
	}
	return exec.Command("sh", append([]string{"-c", "ulimit " + resource + ` 2097152 && exec "$@"`, "sh"}, args...)...)
}

func nested(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }

func aliases(anchored string, count int) string {
	return "a: &a " + anchored + "\nb: [" + strings.Repeat("*a,", count) + "]"
}

func aliasBomb(levels int) string {
	bomb := []byte("a0: &a0 [x, x]")
	for i := range levels {
		bomb = fmt.Appendf(bomb, "\na%d: &a%[1]d [*a%d, *a%[2]d]", i+1, i)
	}
	return string(bomb)
}

func randomSecret() string {
	data := make([]byte, 768<<10)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return "---\napiVersion: v1\nkind: Secret\ndata:\n  key: " + base64.StdEncoding.EncodeToString(data) + "\n"
}

// Limits returns inputs for every limit, each crossed as late and as expensively as it can be.
func Limits() []Limit {
	const (
		mib, gib, endless = 1 << 20, 1 << 30, 1 << 50

		pod       = "apiVersion: v1\nkind: Pod\nspec: {}\n"
		configMap = "apiVersion: v1\nkind: ConfigMap\n"
		list      = "apiVersion: v1\nkind: PodList\nitems:\n"
		jsonList  = `{"apiVersion": "v1", "kind": "PodList", "items": [`
		variable  = `{"name": "SOME_SETTING", "value": "a value of the usual length"}, `

		document, object, held = "limit of 64 MiB", "limit of 8 MiB for that", "limit of 1 GiB"
		depth, cycle           = "limit of 1,000 levels", "which is a cycle"
		aliasNodes, aliasBytes = "limit of 100,000 nodes", "alias expansion exceeds the limit of 8 MiB"
	)
	scalar := strings.Repeat("x", 100_000)
	jsonItem := `{"spec": {"containers": [{"env": [` + strings.Repeat(variable, 15) + `{}]}]}}`
	item := "- spec:\n    containers:\n    - env:\n" + strings.Repeat("      - name: SOME_SETTING\n        value: a value of the usual length\n", 15)
	dense := func(size int, tail string) Input { return filled(size, pod+"c: [", "a,", "]\n"+tail) }
	longList := func(size int, tail string) Input { return filled(size, list, item, tail) }
	itemsIn := func(in Input) int { return in[1].count }
	aliasedItems := func(count int) Input {
		return Input{{list, 1}, {"- {spec: {}, a: &a [x], b: *a, c: " + scalar[:200] + "}\n", count}}
	}
	stream := func(size int, text string) Input { return filled(size, "# all\n", text, "") }
	manifests := "---\n" + configMap + "data:\n  pods.yaml: |\n    " + strings.ReplaceAll(item, "\n", "\n    ") + "\n"
	longDocument := append(once("\n---\n"), filled(60_000_000, configMap+"a: ", "x", "")...)
	fullList, fullJSON := longList(64*mib, ""), filled(64*mib, jsonList, jsonItem+",", jsonItem+"]}")
	return []Limit{
		{"a document", document, filled(64*mib, configMap+"a: ", "x", ""), filled(64*mib+1, configMap+"a: ", "x", ""), 0, Quick},
		{"an endless stream with no separator", document, nil, filled(endless, configMap, "a: b\n", ""), 0, Quick},
		{"a List", document, fullList, longList(64*mib+1, ""), itemsIn(fullList), Slow},
		{"an object", object, filled(8*mib, pod+"a: ", "x", ""), filled(8*mib+1, pod+"a: ", "x", ""), 1, Quick},
		{"an object of 4 million scalars", object, dense(8*mib, "d: e"), dense(8*mib+1, "d: e"), 1, Dense},
		{"the last item of a 64 MiB List in JSON", object, fullJSON, filled(64*mib, jsonList, jsonItem+",", `"`+strings.Repeat(scalar, 84)+`"]}`), itemsIn(fullJSON) + 1, Slow},
		{"nesting", depth, once(pod + "a: " + nested(999)), once(pod + "a: " + nested(1000)), 1, Quick},
		{"nesting in a skipped document", depth, once(configMap + "a: " + nested(999)), once(configMap + "a: " + nested(1000)), 0, Quick},
		{"nesting a million deep", depth, nil, once(pod + "a: " + nested(1_000_000)), 0, Quick},
		{"nesting after 4 million scalars", depth, nil, dense(8*mib, "a: "+nested(1000)), 0, Quick},
		{"nesting at the end of a 64 MiB List", depth, nil, longList(64*mib, "- a: "+nested(998)), 0, Quick},
		{"nesting after a List of 33 million scalars", depth, nil, filled(64*mib, jsonList, "1,", nested(999)+"]}"), 0, Slow},
		{"nesting after 22 million keys", depth, nil, filled(64*mib, list, "a:\n", "a: "+nested(1000)), 0, Slow},
		{"aliases", aliasNodes, once(pod + aliases("x", 100_000)), once(pod + aliases("x", 100_001)), 1, Quick},
		{"aliases all over a List", aliasNodes, aliasedItems(50_000), aliasedItems(50_001), 50_000, Slow},
		{"an alias bomb", aliasNodes, once(pod + aliasBomb(13)), once(pod + aliasBomb(60)), 1, Quick},
		{"an alias bomb in a skipped document", aliasNodes, once(configMap + aliasBomb(13)), once(configMap + aliasBomb(60)), 0, Quick},
		{"an alias bomb after 4 million scalars", aliasNodes, nil, dense(8*mib, aliasBomb(60)), 0, Quick},
		{"a 100 KB scalar aliased 84 times", aliasBytes, once(pod + aliases(scalar, 83)), once(pod + aliases(scalar, 84)), 1, Quick},
		{"a 100 KB scalar aliased 20,000 times", aliasBytes, nil, once(pod + aliases(scalar, 20_000)), 0, Quick},
		{"a cycle after 4 million scalars", cycle, nil, dense(8*mib, "a: &a [*a]"), 0, Quick},
		{"an endless stream of separators", held, nil, stream(endless, "---\n"), 0, Quick},
		{"an endless stream of manifests", held, stream(gib, manifests), stream(endless, manifests), 0, Slow},
		{"a stream of 60 MB documents", held, slices.Repeat(longDocument, 17), slices.Repeat(longDocument, 100), 0, Slow},
		{"random Secrets, which do not pack", held, stream(gib, randomSecret()), stream(gib+1, randomSecret()), 0, Slow},
	}
}
