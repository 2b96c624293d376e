// Podmoor is a Helm post-renderer that forces nodeSelector, tolerations,
// priorityClassName and storageClassName onto every workload and claim.
package main

import (
	"os"

	"github.com/podmoor/podmoor/internal/cli"
)

func main() {
	cli.PrepareProcess()
	os.Exit(cli.Main(os.Args[1:], cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}
