//go:build unix

package export

import (
	"io/fs"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/beevik/etree"

	"github.com/espalier-bt/espalier/workspace"
)

// BenchmarkLoad opens, checks and exports workspaces of 2,000 trees.
func BenchmarkLoad(b *testing.B) {
	for _, workload := range []workload{{"varied", variedTrees}, {"example", exampleCopies}, {"corpus", corpusCopies}} {
		b.Run(workload.name, func(b *testing.B) {
			small, large := workload.write(b, 200), workload.write(b, 2000)
			for _, format := range []Format{XML, BSON, BehaviacBSON} {
				b.Run(string(format), func(b *testing.B) { compareLoads(b, small, large, format) })
			}
		})
	}
}

// BenchmarkLoadExtremes does the same for the shapes that would show a cost growing faster than the size.
func BenchmarkLoadExtremes(b *testing.B) {
	for _, extreme := range []struct {
		workload
		size int
	}{
		{workload{"chain", subtreeChain}, 2000},
		{workload{"wide", wideTrees}, 50_000},
		{workload{"machine", largeMachine}, 5000},
		{workload{"deep", deepTrees}, 500},
	} {
		b.Run(extreme.name, func(b *testing.B) {
			compareLoads(b, extreme.write(b, extreme.size/10), extreme.write(b, extreme.size), XML)
		})
	}
}

// A workload writes a workspace of some size and returns the path of its file.
type workload struct {
	name  string
	write func(b *testing.B, size int) string
}

// compareLoads reports the cost of a workspace over that of parsing its files, and over that of one a tenth its size.
// On one thread, the collector's work counts in full and nothing is gained from other cores.
func compareLoads(b *testing.B, small, large string, format Format) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	fiveSmall := func() (cost float64) {
		for range 5 {
			cost += cpuCost(b, func() { exportAll(b, small, format) })
		}
		return cost
	}
	var costs, overParsing, overTenth []float64
	for b.Loop() {
		// A shared machine's speed drifts, so each ratio is of neighbouring samples of a like length.
		for range 5 {
			before := fiveSmall()
			whole := cpuCost(b, func() { exportAll(b, large, format) })
			parsing := cpuCost(b, func() { parseAll(b, large) })
			tenth := (before + fiveSmall()) / 10
			costs, overParsing, overTenth = append(costs, whole*1000), append(overParsing, whole/parsing), append(overTenth, whole/tenth)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(costs), "cpu-ms")
	b.ReportMetric(median(overParsing), "x-etree")
	b.ReportMetric(median(overTenth), "x-tenth")
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// cpuCost returns the seconds of processor time that some work takes.
func cpuCost(b *testing.B, work func()) float64 {
	used := func() time.Duration {
		var usage syscall.Rusage
		check(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	runtime.GC()
	start := used()
	work()
	return (used() - start).Seconds()
}

func parseAll(b *testing.B, workspaceFile string) {
	check(b, filepath.WalkDir(filepath.Dir(workspaceFile), func(path string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(path, ".xml") {
			err = etree.NewDocument().ReadFromFile(path)
		}
		return err
	}))
}

// exportAll does all but write the files.
func exportAll(b *testing.B, workspaceFile string, format Format) {
	w, err := workspace.Open(workspaceFile)
	check(b, err)
	check(b, w.Check().Err())
	job, err := Prepare(w, Options{Formats: []Format{format}})
	check(b, err)
	if len(job.trees) == 0 || len(job.trees) != len(w.Trees()) {
		b.Fatalf("%d of %d trees can be exported:\n%v", len(job.trees), len(w.Trees()), job.problems)
	}
	for _, tree := range job.trees {
		_, err := encodings[format].Encode(tree)
		check(b, err)
	}
	runtime.KeepAlive(w) // as in the editor
}

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}
