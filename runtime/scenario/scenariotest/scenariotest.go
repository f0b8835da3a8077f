// Package scenariotest runs scenarios from a Go test.
package scenariotest

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/coverage"
	"github.com/espalier-bt/espalier/runtime/scenario"
)

// Options are the settings of [Run]. Each may be left out.
type Options struct {
	// NewObject runs the scenarios on the game's own struct. It returns a pointer to a new one that the
	// library has a binding for, whose methods may pass their calls to stub. For nil the scenario runs on stubs.
	NewObject func(s *scenario.Scenario, stub scenario.Stub) any
	// MinCoverage is the percentage below which the test fails. It is not applied if -run leaves scenarios out.
	MinCoverage float64
	// Trees are those that the coverage is about; see exported.Names for all of an export.
	// By default they are those that the scenarios run, and any that these name.
	Trees []string
	// Names gives the designer's name for a node, which exports do not hold.
	Names func(tree string, node int) string
}

// Run plays each scenario at any depth in a folder as a subtest, named by its path there. The library may be of
// files or of generated code. It returns the coverage, which is only measured with a MinCoverage or Trees.
func Run(t *testing.T, library *runtime.Library, folder string, options Options) coverage.Report {
	t.Helper()
	paths, err := scenario.Find(folder)
	if err != nil {
		t.Fatal(err)
	} else if len(paths) == 0 {
		t.Fatalf("%s holds no *%s files", folder, scenario.Suffix)
	}
	var reached *coverage.Set
	if options.MinCoverage > 0 || options.Trees != nil {
		reached = &coverage.Set{}
	}
	played := 0
	for _, path := range paths {
		t.Run(nameOf(folder, path), func(t *testing.T) {
			played++
			if err := options.play(library, path, reached); err != nil {
				t.Error(err)
			}
		})
	}
	if reached == nil {
		return coverage.Report{}
	}
	if options.Trees == nil {
		options.Trees = reached.Trees(library)
	}
	report := reached.Report(library, options.Trees, options.Names)
	if played == len(paths) && !report.Reaches(options.MinCoverage) {
		t.Errorf("coverage is %v, and must be %v%%%s", report.Count, options.MinCoverage, gapsOf(report))
	}
	return report
}

func nameOf(folder, path string) string {
	name, err := filepath.Rel(folder, path)
	if err != nil || name == "." {
		name = filepath.Base(path)
	}
	return strings.TrimSuffix(filepath.ToSlash(name), scenario.Suffix)
}

func (o Options) play(library *runtime.Library, path string, reached *coverage.Set) error {
	s, err := scenario.Load(path)
	if err != nil {
		return err
	}
	options := scenario.Options{Names: o.Names, Coverage: reached}
	if o.NewObject != nil {
		options.NewObject = func(stub scenario.Stub) any { return o.NewObject(s, stub) }
	}
	return s.Play(library, options).Problems().Err()
}

func gapsOf(report coverage.Report) string {
	var lines strings.Builder
	for _, tree := range report.Trees {
		if tree.Err != nil {
			fmt.Fprintf(&lines, "\n%s cannot be measured: %v", tree.Name, tree.Err)
		}
		for _, gap := range tree.Gaps {
			fmt.Fprintf(&lines, "\n%s #%d %s: %s", tree.Name, gap.Place.Node, gap.Title, gap.Kind.Phrase())
		}
	}
	return lines.String()
}
