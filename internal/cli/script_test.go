package cli

import (
	"encoding/hex"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"cachetool/internal/dev/corpus"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"cachetool": func() { os.Exit(Main()) }})
}

// TestScripts runs the tutorials in testdata. $ROOT is the module's folder.
func TestScripts(t *testing.T) {
	root := corpus.ModuleRoot(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", root)
			env.Setenv("CACHETOOL_BUILD_CACHE", filepath.Join(env.WorkDir, ".build-cache"))
			for _, role := range []string{"AUTHOR", "COMMITTER"} {
				env.Setenv("GIT_"+role+"_NAME", "Test")
				env.Setenv("GIT_"+role+"_EMAIL", "test@example.com")
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "unhex": unhex, "replace": replace},
	})
}

// status is "status N command...": run the command, and demand that exit status.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := err.(interface{ ExitCode() int })
		if !ok {
			ts.Fatalf("%v", err)
		}
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// replace is "replace FILE OLD NEW": change the first OLD, which must be there. \n is a line end.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	text, lines := ts.ReadFile(args[0]), strings.NewReplacer(`\n`, "\n")
	old := lines.Replace(args[1])
	if !strings.Contains(text, old) {
		ts.Fatalf("no %q in %s", old, args[0])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(text, old, lines.Replace(args[2]), 1)), 0o666))
}

// unhex is "unhex FILE HEX...": write these bytes.
func unhex(ts *testscript.TestScript, _ bool, args []string) {
	data, err := hex.DecodeString(strings.Join(args[1:], ""))
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), data, 0o666))
}
