// Package cluster reads the installed objects and the inventory from an API server. It only ever sends GET.
package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/podmoor/podmoor/internal/manifest"
)

const (
	requestTimeout = 10 * time.Second
	pageSize       = "250"
)

// Client reads one context's cluster. It is safe for concurrent use.
type Client struct {
	Context, Server string

	rest      *rest.RESTClient
	timeout   time.Duration
	mutex     sync.Mutex
	resources map[string][]metav1.APIResource
}

// Connect reads the kubeconfig as kubectl would. Either argument may be "".
func Connect(kubeconfig, contextName string) (*Client, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	// The migration would write to the user's home.
	rules.ExplicitPath, rules.MigrationRules = kubeconfig, nil
	loaded, err := rules.Load()
	if err != nil {
		return nil, fmt.Errorf("cannot read the kubeconfig: %w", err)
	}
	contextName = cmp.Or(contextName, loaded.CurrentContext)
	if contextName == "" {
		return nil, errors.New("--cluster found no kubeconfig with a current context; pass --kubeconfig or --context")
	} else if loaded.Contexts[contextName] == nil {
		return nil, fmt.Errorf("the kubeconfig has no context %q; `kubectl config get-contexts` lists them", contextName)
	}
	config, err := clientcmd.NewNonInteractiveClientConfig(*loaded, contextName, &clientcmd.ConfigOverrides{}, nil).ClientConfig()
	if err != nil {
		return nil, fmt.Errorf("context %q: %w", contextName, err)
	}
	config = dynamic.ConfigFor(config)
	config.UserAgent, config.QPS, config.WarningHandler = "podmoor", -1, rest.NoWarnings{}
	client, err := rest.UnversionedRESTClientFor(config)
	if err != nil {
		return nil, fmt.Errorf("context %q: %w", contextName, err)
	}
	return &Client{Context: contextName, Server: config.Host, rest: client, timeout: requestTimeout, resources: map[string][]metav1.APIResource{}}, nil
}

// get returns nil if there is nothing at the path.
func (c *Client) get(path string, query url.Values) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), c.timeout)
	defer cancel()
	request := c.rest.Get().AbsPath(path).SetHeader("Accept", "application/json")
	for name := range query {
		request.Param(name, query.Get(name))
	}
	result := request.Do(ctx)
	body, _ := result.Raw()
	switch err := result.Error(); {
	case err == nil:
		return body, nil
	case apierrors.IsNotFound(err):
		return nil, nil
	case apierrors.IsForbidden(err):
		return nil, fmt.Errorf("context %q lacks a right: %w; grant the read-only role in docs/adopting.md", c.Context, err)
	case apierrors.IsUnauthorized(err):
		return nil, fmt.Errorf("context %q is not signed in to %s: %w; renew its credentials", c.Context, c.Server, err)
	case errors.Is(err, context.DeadlineExceeded):
		return nil, fmt.Errorf("cannot reach %s (context %q): timed out after %s; check --context and the network", c.Server, c.Context, c.timeout)
	default:
		return nil, fmt.Errorf("cannot reach %s (context %q): %w; check --context and the network", c.Server, c.Context, err)
	}
}

func groupPath(t manifest.Type) string {
	if t.Group() == "" {
		return "/api/" + t.APIVersion
	}
	return "/apis/" + t.APIVersion
}

// resource asks discovery how a type is served; it is not found before its CRD is installed.
func (c *Client) resource(t manifest.Type) (resource metav1.APIResource, found bool, err error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	resources, asked := c.resources[t.APIVersion]
	if !asked {
		var list metav1.APIResourceList
		body, err := c.get(groupPath(t), nil)
		if err == nil && body != nil {
			err = json.Unmarshal(body, &list)
		}
		if err != nil {
			return resource, false, err
		}
		resources, c.resources[t.APIVersion] = list.APIResources, list.APIResources
	}
	for _, candidate := range resources {
		// Subresources such as status have the same kind, and a longer name.
		if candidate.Kind == t.Kind && (!found || len(candidate.Name) < len(resource.Name)) {
			resource, found = candidate, true
		}
	}
	return resource, found, nil
}

func (c *Client) list(path string, visit func(manifest.Object)) error {
	for query := (url.Values{"limit": {pageSize}}); ; {
		body, err := c.get(path, query)
		if err != nil {
			return err
		}
		var page struct{ Metadata metav1.ListMeta }
		if json.Unmarshal(body, &page) != nil {
			return fmt.Errorf("%s (context %q) has no list at %s; check that it is a Kubernetes API server", c.Server, c.Context, path)
		}
		if err := eachObject(body, visit); err != nil || page.Metadata.Continue == "" {
			return err
		}
		query.Set("continue", page.Metadata.Continue)
	}
}

func eachObject(body []byte, visit func(manifest.Object)) error {
	document := manifest.Document{Position: manifest.Position{File: manifest.Cluster}, Text: body}
	return document.Walk(func(manifest.Type) bool { return true }, func(object manifest.Object) error {
		object.Line = 0
		visit(object)
		return nil
	})
}
