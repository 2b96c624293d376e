package patch

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"golang.org/x/text/encoding/unicode"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/podmoor/podmoor/internal/catalog"
	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/judge"
	"github.com/podmoor/podmoor/internal/manifest"
	"github.com/podmoor/podmoor/internal/yamltree"
)

func load(text string) (*Patch, error) { return Load(Source{Name: "p.yaml", Text: []byte(text)}) }

type mistake struct {
	text, message string
	// inSchema is false for a mistake that a JSON Schema cannot see.
	inSchema bool
}

func mistakes() []mistake {
	return []mistake{
		{"", "p.yaml:1: the patch is empty; write {}", false},
		{"# nothing\n---\n", "the patch is empty", false},
		{"- a", "the patch must be a mapping", true},
		{"storageClass: a", `unknown key "storageClass" in the patch; did you mean "storageClassName"?`, true},
		{"rules: [{toleration: []}]", `did you mean "tolerations"?`, true},
		{"rules: [{checks: {}}]", `unknown key "checks" in a rule`, true},
		{"rules: {name: a}", "rules must be a list", true},
		{"mode: force\nmode: force", `p.yaml:2: the key "mode" is given twice`, false},
		{"mode: IfAbsent", `did you mean "ifAbsent"?`, true},
		{"kind: Deployment", "write match: {kind: ...}", true},
		{"nodeSelector: pool=a", "nodeSelector must be a mapping", true},
		{"nodeSelector: {pool: }", `the label "pool" has no value`, true},
		{"nodeSelector: {a b: c}", `"a b" is not a valid label key`, true},
		{"nodeSelector: {a: b/c}", `"b/c" is not a valid label value`, true},
		{"nodeSelector: {a: [b]}", "the label a must be text, not a list", true},
		{"priorityClassName: High", `"High" is not a valid priorityClassName`, true},
		{"tolerations: [{key: a, operator: Exists, value: b}]", "Exists takes no value", true},
		{"tolerations: [{value: b}]", "without a key needs operator Exists", true},
		{"tolerations: [{key: a, tolerationSeconds: 5}]", "needs effect NoExecute", true},
		{"tolerations: [{key: a, effect: NoExecute, tolerationSeconds: 5m}]", "a whole number", true},
		{"tolerations: [{key: a, operator: exists}]", `did you mean "Exists"?`, true},
		{"tolerations: ['a=b:noschedule']", `did you mean "NoSchedule"?`, true},
		{"tolerations: [':NoSchedule']", "has no key", true},
		{"match:", "match is empty", true},
		{"match: {name: }", "name in match has no value", true},
		{"match: {kind: apps/v1/Deployment}", "is not a kind", false},
		{"match: {hook: maybe}", "hook must be true or false", true},
		{"match: {accessMode: RWX}", "accessMode is ReadWriteOnce", true},
		{"match: {labels: 'a in b'}", "labels takes a mapping, or a label selector", false},
		{"match: {labels: !canary }", "label", false},
		{"exclude: {}", "excludes everything", true},
		{"match: {claim: data}\nnodeSelector: {a: b}", "can match only claims", false},
		{"match: {kind: PersistentVolumeClaim}\npriorityClassName: a", "can match only claims", false},
		{"keep: [nodeselector]", `did you mean "nodeSelector"?`, true},
		{"allow: [static]", `did you mean "static-claim"?`, true},
		{"checks: {guessed: off}", "a level is ignore, warning or error", true},
		{"minStorage: {size: 10GB}", "is not a size", true},
		{"minStorage: {}", "needs a size", true},
		{"kinds: {a/v1/B: []}", "write Kind.group", true},
		{"kinds: {Deployment: []}", "write Kind.group", false},
		{"kinds: {A.b.c: [{pod: .}]}", "needs `at`", true},
		{"kinds: {A.b.c: [{at: spec}]}", "holds nothing", false},
		{"kinds: {A.b.c: [{at: spec, pod: 'a[]'}]}", "cannot hold [] or *", false},
		{"kinds: {A.b.c: [{at: 'spec.a[0]', pod: .}]}", "not chosen by number", false},
		{"kinds: {A.b.c: [{at: spec, pod: ., storageClassName: a}]}", "not both", false},
		{"kinds: {A.b.c: [{at: spec, claim: ., lacks: [], tolerations: a}]}", "not both", false},
		{"nodeSelector:\n\ta: b", "indent with spaces, not tabs", false},
		{"```yaml\nmode: force\n```", "remove the Markdown fence", false},
		{"mode:\u00a0force\nname: a", "no-break spaces", false},
		{"name: caf\xe9", "not UTF-8", false},
		{"m\x00o\x00", "UTF-16 without a byte order mark", false},
		{"a: &a [*a]", "cycle", false},
	}
}

func TestMistakes(t *testing.T) {
	for _, mistake := range mistakes() {
		if _, err := load(mistake.text); err == nil || !strings.Contains(err.Error(), mistake.message) {
			t.Errorf("%q: got %v, want %q", mistake.text, err, mistake.message)
		}
	}
}

func TestAllMistakesAreListedInOrder(t *testing.T) {
	_, err := load("rules:\n- mode: a\nnodeSelector: {a: }\n---\npriority: 1\n")
	if got := regexp.MustCompile(`(?m)^p.yaml:\d`).FindAllString(err.Error(), -1); !slices.Equal(got, []string{"p.yaml:2", "p.yaml:3", "p.yaml:5"}) {
		t.Error(err)
	}
}

func TestWaysOfSavingReadAlike(t *testing.T) {
	const clean = "nodeSelector:\n  gpu: \"true\"\n  \"on\": \"1.10\"\ntolerations:\n- {key: a, operator: Equal, value: \"010\"}\n"
	utf16, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	values := func(text string) (written string) {
		p, err := load(text)
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		for _, field := range catalog.Fields() {
			written += string(yamltree.AppendJSON(nil, p.Rules[0].Values[field]))
		}
		return written
	}
	for _, text := range []string{
		strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"), "\ufeff" + clean, utf16,
		"---\n" + clean + "---\n", strings.ReplaceAll(clean, `"`, ""), clean + "storageClassName:\nrules:\nexclude: []\n",
		"{\n\t\"nodeSelector\": {\"gpu\": true, \"on\": 1.10},\n\t\"tolerations\": [\"a=010\"]\n}",
		"metadata: {x: &x {gpu: true, on: beaten}}\nnodeSelector: {gpu: true, on: 1.10, <<: *x}\ntolerations: [a=010, null]",
	} {
		if got, want := values(text), values(clean); got != want {
			t.Errorf("%q reads as %s, want %s", text, got, want)
		}
	}
}

func TestSchemaIsTrueToTheLoader(t *testing.T) {
	var document judge.Object
	if err := json.Unmarshal([]byte(Schema), &document); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string][]string{
		"properties": documentKeys(), "definitions.rule.properties": ruleKeys(),
		"definitions.selector.properties": selectorKeys(), "definitions.place.properties": catalog.PlaceKeys(),
	} {
		if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(maps.Keys(judge.At(document, path).(judge.Object)))); diff != "" {
			t.Errorf("%s (-loader +schema):\n%s", path, diff)
		}
	}
	ids := judge.Items(document, "definitions.findingID.enum")
	if len(ids) != len(finding.IDs()) || slices.ContainsFunc(finding.IDs(), func(id finding.ID) bool { return !slices.Contains(ids, any(string(id))) }) {
		t.Errorf("the schema's finding IDs are %v", ids)
	}

	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("patch.json", document); err != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("patch.json")
	for _, mistake := range mistakes() {
		if mistake.inSchema && schema.Validate(judge.Read(t, []byte(mistake.text))[0]) == nil {
			t.Errorf("the schema accepts %q", mistake.text)
		}
	}
	for _, text := range validPatches(t) {
		if _, err := load(text); err != nil {
			t.Error(err)
		} else if err := schema.Validate(judge.Read(t, []byte(text))[0]); err != nil {
			t.Errorf("the schema refuses this: %v\n%s", err, text)
		}
	}
}

// validPatches returns the shipped patches, the manual's, and each data file as a patch's kinds.
func validPatches(t testing.TB) (texts []string) {
	patches, _ := filepath.Glob(judge.Root("patches/*.yaml"))
	for _, file := range patches {
		texts = append(texts, string(judge.File(t, file)))
	}
	data, _ := filepath.Glob(judge.Root("internal/catalog/data/*.yaml"))
	for _, file := range data {
		texts = append(texts, "kinds:\n  "+strings.ReplaceAll(string(judge.File(t, file)), "\n", "\n  "))
	}
	for _, block := range judge.Manual(t) {
		if block.Language == "yaml" && block.Recipe == "" {
			texts = append(texts, block.Text)
		}
	}
	return texts
}

// FuzzLoad checks that a mistake has a place, and that nothing loads which Kubernetes would refuse.
func FuzzLoad(f *testing.F) {
	for _, mistake := range mistakes() {
		f.Add(mistake.text)
	}
	for _, text := range validPatches(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := load(text)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "p.yaml:") {
				t.Fatalf("a mistake without a place: %v", err)
			}
			return
		}
		for _, rule := range p.Rules {
			var problems []string
			for key, value := range yamltree.TextMap(rule.Values[catalog.NodeSelector]) {
				problems = slices.Concat(problems, validation.IsQualifiedName(key), validation.IsValidLabelValue(value))
			}
			if class := yamltree.Text(rule.Values[catalog.StorageClassName]); class != "" {
				problems = append(problems, validation.IsDNS1123Subdomain(class)...)
			}
			if len(problems) > 0 {
				t.Fatal(problems)
			}
		}
		// Every entry that loads must be usable.
		probe, _ := yamltree.Parse([]byte("spec: {a: [{name: b}], template: {spec: {}}}"))
		for name := range p.Kinds {
			kind, group, _ := strings.Cut(name, ".")
			_, _ = catalog.New(p.Kinds).Survey(manifest.Type{APIVersion: group + "/v1", Kind: kind}, probe.Root)
		}
	})
}

func FuzzGlob(f *testing.F) {
	for _, seed := range [][2]string{{"*-bookie", "a-bookie"}, {"a?c", "aéc"}, {"*a*b", "xaxb-"}, {"[a].*", "[a].b/c"}, {"*?", ""}} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, pattern, text string) {
		if !utf8.ValidString(pattern) || !utf8.ValidString(text) {
			t.Skip()
		}
		if want := regexp.MustCompile("(?s)^" + Glob(pattern).Regexp() + "$").MatchString(text); Glob(pattern).Matches(text) != want {
			t.Errorf("%q on %q: want %t", pattern, text, want)
		}
	})
}

func TestFileLimit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "patch.yaml")
	for size, refused := range map[int]bool{8 << 20: false, 8<<20 + 1: true} {
		if err := os.WriteFile(path, make([]byte, size), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := ReadFiles([]string{path}); (err != nil) != refused || refused && !strings.Contains(err.Error(), "limit of 8 MiB") {
			t.Errorf("%d bytes: got %v", size, err)
		}
	}
}
