package cluster

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/podmoor/podmoor/internal/finding"
	"github.com/podmoor/podmoor/internal/manifest"
)

// These are the answers that a real API server is hard to provoke into; fixtures/e2e has the rest.
func connect(t *testing.T, handler http.HandlerFunc) (*Client, *httptest.Server) {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	text := fmt.Sprintf("{current-context: lab, clusters: [{name: c, cluster: {server: %q}}], contexts: [{name: lab, context: {cluster: c}}]}", server.URL)
	if err := os.WriteFile(kubeconfig, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Connect(kubeconfig, "other"); err == nil || !strings.Contains(err.Error(), `no context "other"`) {
		t.Errorf("got %v", err)
	}
	client, err := Connect(kubeconfig, "")
	if err != nil {
		t.Fatal(err)
	}
	return client, server
}

func TestListsArePagedAndOnlyRead(t *testing.T) {
	client, _ := connect(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet || r.URL.Query().Get("limit") == "" {
			t.Errorf("%s %s", r.Method, r.URL)
		}
		page := r.URL.Query().Get("continue")
		next := map[string]string{"": "second", "second": "third"}[page]
		_, _ = fmt.Fprintf(w, `{"apiVersion": "v1", "kind": "NodeList", "metadata": {"continue": %q}, "items": [{"metadata": {"name": "n-%s"}}]}`, next, page)
	})
	var names []string
	if err := client.list("/api/v1/nodes", func(o manifest.Object) { names = append(names, o.Name) }); err != nil || strings.Join(names, " ") != "n- n-second n-third" {
		t.Errorf("got %v and %v", names, err)
	}
}

func TestFailuresAreNamed(t *testing.T) {
	for want, handler := range map[string]http.HandlerFunc{
		"is not signed in":         func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) },
		"is a Kubernetes API":      http.NotFound,
		"timed out after 50ms":     func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
		"cannot reach http://127.": nil,
	} {
		client, server := connect(t, handler)
		if handler == nil {
			server.Close()
		} else if strings.HasPrefix(want, "timed out") {
			client.timeout = 50 * time.Millisecond
		}
		if _, err := client.Inventory(finding.Policy{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestNamespaceIsNeverGuessed(t *testing.T) {
	client, _ := connect(t, http.NotFound)
	ref := manifest.Ref{Type: manifest.Type{APIVersion: "batch/v1", Kind: "Job"}, Name: "a"}
	if _, _, err := client.Find(ref, ""); err == nil || !strings.Contains(err.Error(), "--namespace") {
		t.Errorf("got %v", err)
	}
	if _, found, err := client.Find(ref, "a"); found || err != nil {
		t.Errorf("got %t and %v", found, err)
	}
}
