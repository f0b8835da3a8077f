//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/runtime"
)

// volley is a game's own action.
type volley struct {
	Shots  int32   `espalier:"shots" range:"1,6"`
	Spread float32 `espalier:"spread" default:"0.5"`
}

func (*volley) Execute(any, runtime.Node) runtime.Status { return runtime.Success }

func TestAGamesNodeJoinsTheOpenEditor(t *testing.T) {
	u, dir := startExample(t)
	metaFile := filepath.Join(dir, "behaviors", "behaviac_meta", "castle.meta.xml")
	original := read(t, metaFile)
	declare := func(bindings ...runtime.Binding) {
		if err := runtime.WriteMeta(metaFile, bindings...); err != nil {
			t.Fatal(err)
		}
	}
	action := runtime.ActionNode[volley, any]("Volley")

	typeAWait(u)
	declare(action)
	u.see("The meta has changed on disk*")
	u.press("Return")
	u.carry(u.take("voll", "Volley"), topEdge(u.see("card:Wait 650 ms")))
	u.letGo()
	u.see("card:Volley")
	u.fill("shots", "9")
	u.see("The most allowed is 6")
	u.fill("shots", "4")
	u.seeNo("The most allowed is 6")

	if err := os.WriteFile(metaFile, []byte(original), 0o644); err != nil {
		t.Fatal(err)
	}
	u.see("Volley: The meta declares no node Volley*")
	u.see("shots = 4")
	declare(action)
	u.see("No problems in this workspace.")

	saveAndExport(u, filepath.Join(dir, "behaviors", "guard.xml"), `Arg.shots="const int 4"`, 16)
	if tree := read(t, filepath.Join(dir, "exported", "guard.xml")); !strings.Contains(tree, `Arg.shots="const int 4"`) || !strings.Contains(tree, "650") {
		t.Errorf("the export is %s", tree)
	}
}
