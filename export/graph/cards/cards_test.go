package cards_test

import (
	"errors"
	"image"
	"os"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/testdata/shared"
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

func TestRealTreesReadAsPhrasesAndDrawWithNoOverlap(t *testing.T) {
	w := must(workspace.Open(shared.Path(t, "behaviac/corpus/test/btunittest/BehaviacData")))
	painter, img := must(graph.NewPainter()), image.NewRGBA(image.Rect(0, 0, 400, 300))
	arrows := 0
	for _, name := range w.Trees() {
		doc := must(w.Tree(name))
		scene := painter.Layout(cards.Model(doc, doc.Check(), english))
		painter.Paint(img, scene, graph.Fit(scene.Bounds, graph.Point{X: 400, Y: 300}), graph.Dark(), graph.Marks{})
		arrows += len(scene.Arrows)
		for n := range doc.Root().All() {
			if _, ok := scene.Find(n.ID()); !ok {
				t.Errorf("%s: %s #%d is not drawn", name, n.Class().Name, n.ID())
			}
			if title := cards.Title(n, english); title == "" || strings.Contains(title, "Self.") || strings.Contains(title, "const ") {
				t.Errorf("%s: #%d reads %q", name, n.ID(), title)
			}
		}
		for i, a := range scene.Boxes {
			for _, b := range scene.Boxes[:i] {
				if a.Rect.Overlaps(b.Rect) {
					t.Errorf("%s: #%d overlaps #%d", name, a.Card.ID, b.Card.ID)
				}
			}
		}
	}
	if arrows == 0 {
		t.Error("no machine has a transition")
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
