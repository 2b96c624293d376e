package renderer_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/podmoor/podmoor/renderer"
)

const manifests = `apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  template:
    spec:
      containers: [{name: agent, image: agent}]
`

func Example() {
	r, err := renderer.New(renderer.Options{Patch: "nodeSelector: {pool: batch}"})
	if err != nil {
		log.Fatal(err)
	}
	findings, err := r.Render(os.Stdout, strings.NewReader(manifests))
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range findings {
		fmt.Println(finding.Severity, finding.ID, finding.Name)
	}
	// Output:
	// apiVersion: apps/v1
	// kind: DaemonSet
	// metadata: {name: agent}
	// spec:
	//   template:
	//     spec:
	//       nodeSelector:
	//         pool: batch
	//       containers: [{name: agent, image: agent}]
	// warning daemonset-narrowed agent
}
