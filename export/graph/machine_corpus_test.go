package graph_test

import (
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/testdata/shared"
	"github.com/espalier-bt/espalier/workspace"
)

func TestTheExampleMachinesAreReadable(t *testing.T) {
	checkMachines(t, filepath.Join(shared.Checkout(t), "assets", "example"))
}

func TestEveryCorpusMachineIsReadable(t *testing.T) {
	checkMachines(t, shared.Path(t, "behaviac/corpus"))
}

// checkMachines looks at each machine below a folder, as it is stored and once arranged.
func checkMachines(t *testing.T, dir string) {
	painter, err := graph.NewPainter()
	if err != nil {
		t.Fatal(err)
	}
	machines := machinesBelow(t, dir)
	if len(machines) == 0 {
		t.Fatal("there are no machines")
	}
	for _, doc := range machines {
		m := cards.Model(doc, nil, func(text string) string { return text })
		if flaws := painter.Layout(m).Flaws(); flaws != nil {
			t.Errorf("%s: %q", doc.Path(), flaws)
		}
		places := painter.Arrange(m)
		for _, card := range m.Cards() {
			card.At = places[card.ID]
		}
		if flaws := painter.Layout(m).Flaws(); flaws != nil {
			t.Errorf("%s, arranged: %q", doc.Path(), flaws)
		}
	}
}

func machinesBelow(t *testing.T, dir string) (machines []*workspace.Document) {
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if !strings.HasSuffix(path, workspace.Suffix) {
			return err
		}
		w, err := workspace.Open(path)
		if err != nil {
			return err
		}
		for _, name := range w.Trees() {
			if doc, err := w.Tree(name); err != nil {
				return err
			} else if doc.IsMachine() {
				machines = append(machines, doc)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return machines
}
