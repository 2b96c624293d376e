package main

import (
	"errors"
	"flag"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/podmoor/podmoor/internal/judge"
)

var update = flag.Bool("update", false, "rewrite the expected output in the scripts and the manual")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"podmoor": main})
}

// The scripts in fixtures/scripts run podmoor as a process. $ROOT is the repository.
func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir:           "fixtures/scripts",
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", judge.Root(""))
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits is `exits STATUS PROGRAM ARGS...`: exec, with the exact exit status.
func exits(script *testscript.TestScript, _ bool, args []string) {
	err := script.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		script.Fatalf("want exit status %s, got %v", args[0], err)
	}
}
