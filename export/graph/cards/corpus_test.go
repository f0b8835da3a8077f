package cards_test

import (
	"image"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/testdata/shared"
	"github.com/espalier-bt/espalier/workspace"
)

func corpus(t *testing.T) (all []*workspace.Document) {
	err := filepath.WalkDir(shared.Path(t, "behaviac/corpus"), func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, workspace.Suffix) {
			w := must(workspace.Open(path))
			for _, name := range w.Trees() {
				all = append(all, must(w.Tree(name)))
			}
			for _, name := range w.Prefabs() {
				all = append(all, must(w.Prefab(name)))
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestEveryCorpusTreeReadsAsPhrasesAndDrawsWithNoOverlap(t *testing.T) {
	painter, img := must(graph.NewPainter()), image.NewRGBA(image.Rect(0, 0, 400, 300))
	documents, arrows := corpus(t), 0
	for _, doc := range documents {
		model := cards.Model(doc, doc.Check(), english)
		for _, model.Flow = range []graph.Flow{graph.LeftToRight, graph.TopDown} {
			scene := painter.Layout(model)
			painter.Paint(img, scene, graph.Fit(scene.Bounds, graph.Point{X: 400, Y: 300}), graph.Dark(), graph.Marks{})
			arrows += len(scene.Arrows)
			checkScene(t, doc, scene)
		}
	}
	if t.Logf("%d documents", len(documents)); arrows == 0 {
		t.Error("no machine has a transition")
	}
}

func checkScene(t *testing.T, doc *workspace.Document, scene *graph.Scene) {
	for n := range doc.Root().All() {
		if _, ok := scene.Find(n.ID()); !ok {
			t.Errorf("%s: %s #%d is not drawn", doc.Path(), n.Class().Name, n.ID())
		}
		if title := cards.Title(n, english); title == "" || strings.Contains(title, "Self.") || strings.Contains(title, "const ") {
			t.Errorf("%s: #%d reads %q", doc.Path(), n.ID(), title)
		}
	}
	for i, a := range scene.Boxes {
		for _, b := range scene.Boxes[:i] {
			if a.Rect.Overlaps(b.Rect) {
				t.Errorf("%s, flow %d: #%d overlaps #%d", doc.Path(), scene.Flow, a.Card.ID, b.Card.ID)
			}
		}
	}
}
