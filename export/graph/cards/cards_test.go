package cards_test

import (
	"errors"
	"os"
	"testing"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

func english(text string) string { return text }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestEveryClassHasAnIconAndEveryCommentColourAFill(t *testing.T) {
	for _, class := range meta.Classes() {
		if _, err := assets.Icon(cards.StyleOf(class).Icon, 8); err != nil {
			t.Errorf("%s: %v", class.Name, err)
		}
	}
	filled := map[string]bool{"NoColor": true}
	for _, background := range cards.Backgrounds {
		filled[background.Name] = background.Fill.A != 0
	}
	for _, name := range workspace.Backgrounds() {
		if !filled[name] {
			t.Errorf("the colour %s has no fill", name)
		}
	}
}

func TestCardsShowWhatIsMissingAndWhatIsUnusual(t *testing.T) {
	doc := must(must(workspace.Create(t.TempDir())).CreateTree("t", meta.RootAgent))
	branch := must(doc.Insert(meta.ClassNamed("IfElse"), workspace.Place{Target: doc.Root()}))
	parallel := must(doc.Insert(meta.ClassNamed("Parallel"), workspace.Place{Target: branch, Connector: "_else"}))
	must(doc.Attach(parallel, meta.ClassNamed("Precondition")))
	if err := errors.Join(doc.Set(parallel, "SuccessPolicy", "SUCCEED_ON_ONE"), doc.SetEnabled(parallel, false)); err != nil {
		t.Fatal(err)
	}
	card := cards.Model(doc, doc.Check(), english).Root.Children[0]
	if card.Problem != graph.Error || len(card.Children) != 3 {
		t.Fatalf("If / Else is %+v", card)
	}
	for i, role := range []string{"if", "then", "else"} {
		if child := card.Children[i]; child.Role != role || child.Vacant != (i < 2) {
			t.Errorf("the %s is %+v", role, child)
		}
	}
	if last := card.Children[2]; last.Detail != "One succeeds" || !last.Disabled || len(last.Strips) != 1 || !last.Strips[0].Above {
		t.Errorf("the Parallel is %+v", last)
	}
}

func TestCardsHaveNamesAndCountOnlyWhatRuns(t *testing.T) {
	doc := must(must(workspace.Create(t.TempDir())).CreateTree("t", meta.RootAgent))
	top := must(doc.Insert(meta.ClassNamed("Sequence"), workspace.Place{Target: doc.Root()}))
	add := func(where workspace.Where) *workspace.Node {
		return must(doc.Insert(meta.ClassNamed("Wait"), workspace.Place{Target: top, Where: where}))
	}
	off, named, _ := add(workspace.AsChild), add(workspace.AsChild), add(workspace.Apart)
	if err := errors.Join(doc.SetEnabled(off, false), doc.SetLabel(named, "Breathe")); err != nil {
		t.Fatal(err)
	}
	m := cards.Model(doc, nil, english)
	waits := m.Root.Children[0].Children
	if waits[0].Order != 0 || waits[1].Order != 2 || waits[1].Title != "Breathe" || waits[1].Detail != "Wait 1 s" {
		t.Errorf("the cards are %+v and %+v", waits[0], waits[1])
	}
	if len(m.Root.Children) != 1 || len(m.Detached) != 1 || m.Detached[0].Order != 0 || m.Detached[0].Role != "detached" {
		t.Errorf("the model is %+v", m)
	}
}

func TestACustomCardNamesItsArgumentsAndKeepsChildrenItNoLongerTakes(t *testing.T) {
	w := must(workspace.Create(t.TempDir()))
	declare := func(kind string) {
		const params = `<Param Name="seconds" Type="int" Default="3" /><Param Name="shared" Type="bool" />`
		text := `<meta><nodes><node Name="Cooldown" IsPlaceholder="true" Kind="` + kind + `">` + params + `</node></nodes></meta>`
		must(text, os.WriteFile(w.MetaPath(), []byte(text), 0o666))
		must(w.ReloadMeta())
	}
	declare("Decorator")
	doc := must(w.CreateTree("t", meta.RootAgent))
	top := must(doc.Insert(w.Meta().Class("Custom.Cooldown"), workspace.Place{Target: doc.Root()}))
	must(doc.Insert(meta.ClassNamed("Noop"), workspace.Place{Target: top}))
	declare("Action")
	card := cards.Model(doc, doc.Check(), english).Root.Children[0]
	if card.Title != "Cooldown" || card.Detail != "placeholder · seconds: 3 · shared: false" || len(card.Children) != 1 {
		t.Errorf("the card is %+v", card)
	}
}
