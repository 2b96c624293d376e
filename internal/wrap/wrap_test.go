package wrap_test

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"helm.sh/helm/v3/pkg/action"
	"helm.sh/helm/v3/pkg/chart/loader"
	"helm.sh/helm/v3/pkg/chartutil"
	"helm.sh/helm/v3/pkg/release"

	"github.com/podmoor/podmoor/internal/cli"
	"github.com/podmoor/podmoor/internal/judge"
)

const localClass = "{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: local}, provisioner: kubernetes.io/no-provisioner}"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func write(t *testing.T, path, text string) string {
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// podmoor returns stdout, or stderr as the failure.
func podmoor(stdin string, args ...string) (output, failure string) {
	var stdout, stderr bytes.Buffer
	if cli.Main(args, cli.Streams{In: strings.NewReader(stdin), Out: &stdout, Err: &stderr}) != 0 {
		return "", stderr.String()
	}
	return stdout.String(), ""
}

// render is `helm template` by Helm 3's own code.
func render(chart string) (*release.Release, error) {
	install := action.NewInstall(&action.Configuration{Log: func(string, ...any) {}})
	install.ReleaseName, install.Namespace, install.DryRun, install.ClientOnly, install.IncludeCRDs = "r", "release", true, true, true
	return install.Run(must(loader.Load(strings.TrimSpace(chart))), nil)
}

func copyOfChart(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "hooks")
	if err := os.CopyFS(dir, os.DirFS(judge.Root("fixtures/charts/hooks"))); err != nil {
		t.Fatal(err)
	}
	return dir
}

func assertSameAsFilter(t *testing.T, chart, patch string) {
	t.Helper()
	flags := []string{"--inline", patch, "--inline", "checks: {unknown-storage-class: ignore}", "--inventory", write(t, filepath.Join(t.TempDir(), "local.yaml"), localClass)}
	wrapped, failure := podmoor("", append([]string{"wrap", chart, "-d", t.TempDir()}, flags...)...)
	if failure != "" {
		t.Fatal(failure)
	}
	want, got := must(render(chart)), must(render(wrapped))
	if diff := cmp.Diff([]any{want.Manifest, want.Info.Notes, want.Chart.Metadata, len(want.Hooks)}, []any{got.Manifest, got.Info.Notes, got.Chart.Metadata, len(got.Hooks)}); diff != "" {
		t.Fatalf("more than the hooks changed:\n%s", diff)
	}
	for i, hook := range want.Hooks {
		original := "# Source: " + hook.Path + "\n" + hook.Manifest + "\n"
		filtered, failure := podmoor(original, append(flags, "-n", "release")...)
		if diff := cmp.Diff(judge.Read(t, []byte(filtered)), judge.Read(t, []byte(got.Hooks[i].Manifest+"\n"))); diff != "" || failure != "" {
			t.Errorf("%s with %s (-filter +wrapped): %s\n%s", hook.Name, patch, failure, diff)
		}
		if filtered == original && got.Hooks[i].Manifest != hook.Manifest {
			t.Errorf("%s was rewritten for nothing:\n%s", hook.Name, got.Hooks[i].Manifest)
		}
	}
}

func TestHooksMeanWhatTheFilterMakesOfThem(t *testing.T) {
	const all = "nodeSelector: {pool: batch, gen: 1.10}, tolerations: ['dedicated=batch:NoSchedule', {key: slow, operator: Exists, effect: NoExecute}], priorityClassName: high, storageClassName: fast"
	patches := []string{
		"{}", "{mode: replace, nodeSelector: {}, tolerations: [], priorityClassName: ''}", "{storageClassName: '', priorityClassName: low}",
		"{" + all + ", rules: [{match: {kind: Job}, keep: [nodeSelector, priorityClassName]}, {match: {static: true}, storageClassName: moved}]}",
		"{mode: replace, " + all + ", rules: [{keep: nodeSelector, mode: ifAbsent, nodeSelector: {pool: late}, tolerations: [slow, a, 'a=b']}]}",
		"{priorityClassName: '', rules: [{mode: ifAbsent, priorityClassName: low}, {match: {hook: false}, minStorage: {size: 1Gi}}]}",
		"{nodeSelector: {pool: forbidden}, allow: affinity-conflict}", "{" + all + ", kinds: {Job.batch: []}}",
	}
	for _, mode := range []string{"force", "ifAbsent", "replace"} {
		patches = append(patches, "{mode: "+mode+", "+all+"}")
	}
	for _, selector := range []string{
		"{kind: [job.batch, '*Set']}", "{name: '*-t?st'}", "{namespace: release}", "{chart: [second, common]}", "{hook: false}",
		"{labels: {tier: d*}}", "{labels: 'tier notin (db),!canary'}", "[{part: spec}, {name: listed}]",
	} {
		patches = append(patches, "{match: "+selector+", "+all+"}", "{exclude: "+selector+", "+all+"}")
	}
	for _, selector := range []string{"{claim: [scratch, bare]}", "{accessMode: ReadWriteMany}", "{storageClass: old}", "{storageClass: ''}", "{static: true}", "{static: false}"} {
		patches = append(patches, "{match: "+selector+", storageClassName: fast}", "{exclude: "+selector+", "+all+"}")
	}
	for _, patch := range patches {
		assertSameAsFilter(t, judge.Root("fixtures/charts/hooks"), patch)
	}
}

// Each file of the corpus becomes a chart of one template.
func TestRealHooks(t *testing.T) {
	hooks := 0
	for _, file := range judge.Shared(t, "corpus/*.yaml") {
		text := string(judge.File(t, file))
		for _, object := range judge.Objects(judge.Read(t, []byte(text))) {
			if annotations, _ := judge.At(object, "metadata.annotations").(judge.Object); annotations["helm.sh/hook"] != nil && judge.PodSpec(object) != nil {
				hooks++
			}
		}
		if strings.Contains(text, "helm.sh/hook") {
			chart := t.TempDir()
			write(t, filepath.Join(chart, "Chart.yaml"), "{apiVersion: v2, name: real, version: 1.0.0}")
			must(0, os.Mkdir(filepath.Join(chart, "templates"), 0o755))
			write(t, filepath.Join(chart, "templates", "all.yaml"), strings.ReplaceAll(text, "{{", `{{ "{{" }}`))
			assertSameAsFilter(t, chart, string(judge.File(t, judge.Root("fixtures/reference-patch.yaml"))))
		}
	}
	if hooks != 44 {
		t.Errorf("the corpus has %d hook workloads, want 44", hooks)
	}
}

func TestPackedChartsAndSubcharts(t *testing.T) {
	chart := copyOfChart(t)
	worker := filepath.Join(chart, "charts", "worker")
	must(chartutil.Save(must(loader.Load(worker)), filepath.Dir(worker)))
	os.RemoveAll(worker)
	// This must not come to hide the packed subchart's notes.txt.
	write(t, filepath.Join(chart, ".helmignore"), "notes.txt\n")
	assertSameAsFilter(t, chart, "priorityClassName: high")
	assertSameAsFilter(t, must(chartutil.Save(must(loader.Load(chart)), t.TempDir())), "priorityClassName: high")
}

func contents(dir string) map[string]string {
	files := map[string]string{}
	must(0, filepath.WalkDir(dir, func(path string, entry os.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[strings.TrimPrefix(path, dir)] = string(must(os.ReadFile(path)))
		}
		return err
	}))
	return files
}

func TestPathFollowsChartAndPatch(t *testing.T) {
	chart, destination := copyOfChart(t), t.TempDir()
	original := contents(chart)
	wrap := func(destination, class string) string {
		path, _ := podmoor("", "wrap", chart, "-d", destination, "--priority-class", class)
		return strings.TrimSpace(path)
	}
	first, elsewhere := wrap(destination, "a"), wrap(t.TempDir(), "a")
	write(t, filepath.Join(first, "values.yaml"), "tampered: true")
	if again := wrap(destination, "a"); again != first || filepath.Base(elsewhere) != filepath.Base(first) || !maps.Equal(contents(first), contents(elsewhere)) {
		t.Errorf("the same input gave %s, %s and %s, or other bytes", first, again, elsewhere)
	}
	if !maps.Equal(contents(chart), original) {
		t.Error("the original changed")
	}
	otherPatch := wrap(destination, "b")
	write(t, filepath.Join(chart, "values.yaml"), "annotations: {}")
	if otherChart := wrap(destination, "a"); otherPatch == first || otherChart == first {
		t.Errorf("an edit kept the path %s", first)
	}
	for want, args := range map[string][]string{"inside the chart": {chart, "-d", chart + "/out"}, "wrapped already": {first, "-d", destination}} {
		if _, failure := podmoor("", append([]string{"wrap", "--inline={}"}, args...)...); !strings.Contains(failure, want) {
			t.Errorf("got %q, want %q", failure, want)
		}
	}
}

func TestWhatCannotBeHonouredIsRefused(t *testing.T) {
	const hook = "metadata: {name: x, annotations: {helm.sh/hook: test}}\n"
	const workflow = "apiVersion: argoproj.io/v1alpha1\nkind: Workflow\n" + hook + "spec: {}"
	for _, c := range []struct{ template, patch, want string }{
		{"", "rules: [{name: sizes, minStorage: {size: 1Gi}}]", "the rule sizes has minStorage"},
		{`{{ define "hooks/templates/literal.yaml" }}x{{ end }}y`, "{}", "would override a wrapped template"},
		{"{{ if }}", "{}", "cannot wrap hooks/templates/extra.yaml"},
		{workflow, "rules: [{name: parts, match: {part: a}, priorityClassName: a}]", "cannot apply the rule parts"},
		{workflow, "{priorityClassName: a, exclude: {kind: Workflow, hook: true}}", ""},
		{"apiVersion: example.test/v1\nkind: App\n" + hook + "spec: {template: {spec: {containers: [{name: a, image: a}]}}}", "priorityClassName: a", "is a custom resource"},
		{"apiVersion: v1\nkind: Pod\n" + hook + "spec: {activeDeadlineSeconds: 9007199254740993}", "priorityClassName: a", "would round"},
		{localClass, "storageClassName: a", "without a provisioner"},
		{"", "nodeSelector: {pool: forbidden}", "[affinity-conflict]"},
	} {
		chart := copyOfChart(t)
		write(t, filepath.Join(chart, "templates", "extra.yaml"), c.template)
		wrapped, failure := podmoor("", "wrap", chart, "-d", t.TempDir(), "--inline", c.patch)
		if failure == "" {
			if _, err := render(wrapped); err != nil {
				failure = err.Error()
			}
		}
		if !strings.Contains(failure, c.want) || c.want == "" && failure != "" {
			t.Errorf("%s: got %q, want %q", c.patch, failure, c.want)
		}
	}
}
