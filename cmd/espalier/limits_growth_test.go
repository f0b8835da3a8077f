//go:build unix

package main

import (
	"flag"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/workspace"
)

// A task is something that people do with a workspace. It fails the test unless that succeeds.
type task struct {
	name string
	do   func(t testing.TB, dir string)
}

var tasks = []task{
	{"check", func(t testing.TB, dir string) { succeed(t, statusFine, "check", dir) }},
	{"export", func(t testing.TB, dir string) {
		succeed(t, statusFine, "export", dir, "--format", "xml,bson,behaviac-bson", "--out", t.TempDir())
	}},
	{"go", func(t testing.TB, dir string) {
		succeed(t, statusFine, "export", dir, "--format", "go", "--out", t.TempDir())
	}},
	{"run", func(t testing.TB, dir string) { succeed(t, statusFine, "run", dir, "main", "--ticks", "2") }},
	{"diff", func(t testing.TB, dir string) {
		succeed(t, statusProblems, "diff", filepath.Join(dir, mainFile), variant(t, dir, ` Id="1"`, ` Id="1" Enable="false"`))
	}},
	{"merge", func(t testing.TB, dir string) {
		succeed(t, statusFine, "merge", filepath.Join(dir, mainFile),
			variant(t, dir, ` Id="1"`, ` Id="1" Enable="false"`), variant(t, dir, ` Id="2"`, ` Id="2" Enable="false"`))
	}},
	{"render", func(t testing.TB, dir string) {
		succeed(t, statusFine, "render", dir, "main", "-o", filepath.Join(t.TempDir(), "main.svg"))
	}},
	{"edit", editAsTheEditorDoes},
}

func succeed(t testing.TB, want int, args ...string) {
	t.Helper()
	var messages strings.Builder
	if status := execute(t.Context(), args, io.Discard, &messages); status != want {
		t.Fatalf("%v gave %d: %.1000s", args, status, &messages)
	}
}

// variant writes a copy of the tree with one change.
func variant(t testing.TB, dir, old, replacement string) (path string) {
	data, err := os.ReadFile(filepath.Join(dir, mainFile))
	stopOn(t, err)
	path = filepath.Join(t.TempDir(), "main.xml")
	writeText(t, path, strings.Replace(string(data), old, replacement, 1))
	return path
}

func stopOn(t testing.TB, err error) {
	if t.Helper(); err != nil {
		t.Fatalf("%.1000s", err)
	}
}

// editAsTheEditorDoes cuts all of the tree and pastes it back, and then checks it, lays it out and spells its file.
func editAsTheEditorDoes(t testing.TB, dir string) {
	w, err := workspace.Open(dir)
	stopOn(t, err)
	d, err := w.Tree("main")
	stopOn(t, err)
	copied, err := d.Copy(d.Root().Children()...)
	stopOn(t, err)
	clip, err := workspace.ParseClip(copied.String())
	stopOn(t, err)
	stopOn(t, d.Delete(d.Root().Children()...))
	pasted, err := d.Paste(clip, workspace.Place{Target: d.Root()})
	stopOn(t, err)
	stopOn(t, d.SetComment(pasted[0], workspace.Comment{Text: "again"}))
	stopOn(t, d.Undo())
	stopOn(t, d.Check().Err())
	painter, err := graph.NewPainter()
	stopOn(t, err)
	painter.Layout(cards.Model(d, d.Check(), func(text string) string { return text }))
	d.Bytes()
}

var growthSize = flag.Int("size", 50_000, "the size of the shapes in BenchmarkGrowth")

// BenchmarkGrowth does each task on each shape, and reports
// its processor time over that at a tenth of the size. Linear growth gives 10.
func BenchmarkGrowth(b *testing.B) {
	for _, s := range shapes {
		b.Run(s.name, func(b *testing.B) {
			small, large := s.make(*growthSize/10).write(b), s.make(*growthSize).write(b)
			for _, task := range tasks {
				b.Run(task.name, func(b *testing.B) {
					task.do(b, small) // fonts and the like are loaded once
					var tenth, whole time.Duration
					for b.Loop() {
						tenth += processorTime(b, func() { task.do(b, small) })
						whole += processorTime(b, func() { task.do(b, large) })
					}
					b.ReportMetric(0, "ns/op")
					b.ReportMetric(float64(whole.Milliseconds())/float64(b.N), "cpu-ms")
					b.ReportMetric(float64(whole)/float64(tenth), "x-tenth")
				})
			}
		})
	}
}

func processorTime(b *testing.B, work func()) time.Duration {
	used := func() time.Duration {
		var usage syscall.Rusage
		stopOn(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	runtime.GC()
	start := used()
	work()
	return used() - start
}
