package editor

import (
	"errors"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// wideTree returns a saved tree of about so many nodes, and its last Wait.
func wideTree(b *testing.B, nodes int) (doc *workspace.Document, wait *workspace.Node) {
	doc = desktest.New(b).Active()
	desktest.Check(b, doc.Workspace().Group(diag.Text{}, func() error {
		top := desktest.Add(b, doc.Root(), "Selector")
		for range nodes / 10 {
			branch := desktest.Add(b, top, "Sequence")
			for range 9 {
				wait = desktest.Add(b, branch, "Wait")
			}
		}
		return nil
	}))
	desktest.Check(b, doc.Save())
	return doc, wait
}

// compareSizes does something to a tree of 500 nodes and one of 5,000 by turns, and reports the fastest rounds. The target is a ratio of at most 12.
func compareSizes(b *testing.B, prepare func(nodes int) (do func())) {
	rounds, fastest := []func(){prepare(500), prepare(5000)}, []time.Duration{time.Hour, time.Hour}
	for b.Loop() {
		for i, do := range rounds {
			start := time.Now()
			do()
			fastest[i] = min(fastest[i], time.Since(start))
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(fastest[1].Seconds()*1000, "ms-5000")
	b.ReportMetric(float64(fastest[1])/float64(fastest[0]), "5000/500")
}

// An edit and its undo, with the checks, the layout and every panel following.
func BenchmarkEdit(b *testing.B) { benchmarkEdit(b, func(*editor) {}) }

// The same, while the canvas shows what differs from the saved file.
func BenchmarkEditWhileComparing(b *testing.B) {
	benchmarkEdit(b, func(e *editor) { e.review.CompareWithSaved() })
}

// The snapshot that each edit takes for the recovery data, as a share of the edit itself.
func BenchmarkRecoverySnapshot(b *testing.B) {
	doc, wait := wideTree(b, 5000)
	e := openEditor(b, doc.Workspace())
	e.desk.Open(doc)
	e.desk.Select(wait)
	edit, snapshot := time.Hour, time.Hour
	for b.Loop() {
		start := time.Now()
		desktest.Check(b, doc.Set(wait, "Time", "const float 5"))
		edited := time.Now()
		doc.Workspace().Snapshot(nil)
		edit, snapshot = min(edit, edited.Sub(start)), min(snapshot, time.Since(edited))
		desktest.Check(b, doc.Undo())
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(snapshot.Seconds()*1000, "ms-snapshot")
	b.ReportMetric(float64(snapshot)/float64(edit), "snapshot/edit")
}

func benchmarkEdit(b *testing.B, prepare func(*editor)) {
	compareSizes(b, func(nodes int) func() {
		doc, wait := wideTree(b, nodes)
		e := openEditor(b, doc.Workspace())
		e.desk.Open(doc)
		e.desk.Select(wait)
		prepare(e)
		return func() { desktest.Check(b, errors.Join(doc.Set(wait, "Time", "const float 5"), doc.Undo())) }
	})
}

// Reading a tree's file, checking it, laying it out and showing it.
func BenchmarkOpen(b *testing.B) {
	compareSizes(b, func(nodes int) func() {
		doc, _ := wideTree(b, nodes)
		e := openEditor(b, doc.Workspace())
		return func() {
			w, err := workspace.Open(doc.Workspace().Path())
			desktest.Check(b, err)
			e.desk.Use(w)
			e.desk.OpenNamed(w.Tree, doc.Name())
		}
	})
}
