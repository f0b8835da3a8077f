package preview_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/workspace"
)

func TestEveryKindOfCustomNodePlaysOnStubs(t *testing.T) {
	w := example(t)
	types := strings.Replace(string(w.Meta().Bytes()), "</meta>", `<nodes>
		<node Name="Best" Kind="Selector" /><node Name="All" Kind="Composite" /><node Name="Cooldown" Kind="Decorator" />
		<node Name="Near" Kind="Condition" />
		<node Name="Shoot" Kind="Action" Agent="Guard" IsPlaceholder="true"><Param Name="shots" Type="int" Default="3" /></node>
	</nodes></meta>`, 1)
	written := os.WriteFile(w.MetaPath(), []byte(types), 0o666)
	_, reloaded := w.ReloadMeta()
	doc, err := w.CreateTree("archer", "Guard")
	if err := errors.Join(written, reloaded, err); err != nil {
		t.Fatal(err)
	}
	add := func(parent *workspace.Node, class string) *workspace.Node {
		n, err := doc.Insert(w.Meta().Class(class), workspace.Place{Target: parent})
		if err != nil {
			t.Fatal(err)
		}
		return n
	}
	all := add(add(doc.Root(), "Custom.Best"), "Custom.All")
	shoot, near := add(add(all, "Custom.Cooldown"), "Custom.Shoot"), add(all, "Custom.Near")

	s := start(t, w, "archer", 3)
	if got := s.Node("archer", shoot.ID()).Result; got != preview.Running || s.Log()[1].Text.String() != "Shoot(3)" {
		t.Fatalf("the action is in the state %v after %v", got, s.Log())
	}
	if s.Step(); s.Node("archer", near.ID()).Result != preview.Failure || s.Status() != runtime.Failure {
		t.Errorf("the run ends with %v after %v", s.Status(), s.Log())
	}
}
