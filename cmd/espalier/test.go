package main

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/espalier-bt/espalier/meta/atomicfile"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/coverage"
	"github.com/espalier-bt/espalier/runtime/scenario"
)

type testFlags struct {
	exportDir, metaFile, junitFile string
	filters                        []string
	listsCoverage                  bool
	minCoverage                    float64
}

func testCommand(c *console) *cobra.Command {
	var f testFlags
	command := &cobra.Command{
		Use:   "test WORKSPACE | test --exported DIR [--meta FILE] PATH...",
		Short: "Run scenario files",
		Long: `Run the *.scenario.json files in a workspace's folder on its source trees.

With --exported, run the scenario files or folders named on exported trees instead.`,
		DisableFlagsInUseLine: true,
		Args: func(command *cobra.Command, args []string) error {
			switch {
			case !(f.minCoverage >= 0 && f.minCoverage <= 100):
				return errors.New("--min-coverage is a percentage, from 0 to 100")
			case f.exportDir != "":
				return cobra.MinimumNArgs(1)(command, args)
			case f.metaFile != "":
				return errors.New("--meta goes with --exported")
			}
			return cobra.ExactArgs(1)(command, args)
		},
		RunE: func(command *cobra.Command, places []string) error {
			var s *suite
			var err error
			if f.exportDir != "" {
				s, err = exportedSuite(f.exportDir, f.metaFile, places)
			} else {
				s, err = workspaceSuite(c, places[0])
			}
			if err == nil {
				err = s.keep(f.filters)
			}
			if err != nil {
				return err
			}
			return s.run(command.Context(), c, f)
		},
	}
	flags := command.Flags()
	flags.StringVar(&f.exportDir, "exported", "", "a folder of exported trees, in any format")
	flags.StringVar(&f.metaFile, "meta", "", "the designer meta, if the export holds no full one")
	flags.StringArrayVar(&f.filters, "filter", nil, "run only the scenarios whose path or name has this `text` or pattern; may be repeated")
	flags.StringVar(&f.junitFile, "junit", "", "also write the results to a `file` as JUnit XML")
	flags.BoolVar(&f.listsCoverage, "coverage", false, "list what no scenario has tried, by tree and node")
	flags.Float64Var(&f.minCoverage, "min-coverage", 0, "fail if the coverage is below this `percentage`")
	return command
}

type testReport struct {
	Passed    int              `json:"passed"`
	Failed    int              `json:"failed"`
	Scenarios []scenarioReport `json:"scenarios"`
	Coverage  *coverageReport  `json:"coverage,omitempty"`
}

type scenarioReport struct {
	File   string `json:"file"`
	Name   string `json:"name"`
	Passed bool   `json:"passed"`
	// Step and Tick are the first that differ, or 0 if the scenario has passed or cannot be played.
	Step     int       `json:"step,omitempty"`
	Tick     int       `json:"tick,omitempty"`
	Problems diag.List `json:"problems,omitempty"`

	note string
	took time.Duration
}

func (s *suite) run(ctx context.Context, c *console, f testFlags) error {
	if len(s.paths) == 0 {
		c.say("espalier: there are no *%s files to run", scenario.Suffix)
	}
	r, options := testReport{Scenarios: []scenarioReport{}}, scenario.Options{Names: s.names}
	if f.listsCoverage || f.minCoverage > 0 {
		options.Coverage = &coverage.Set{}
	}
	for _, path := range s.paths {
		if err := ctx.Err(); err != nil {
			return err
		}
		one := s.play(path, options)
		if r.Scenarios = append(r.Scenarios, one); one.Passed {
			r.Passed++
		} else if r.Failed++; !c.json {
			c.print("FAIL %s", path)
			for _, problem := range one.Problems {
				c.print("  %v", problem)
			}
		}
	}
	if options.Coverage != nil {
		r.Coverage = coverageOf(options.Coverage.Report(s.library, s.trees, s.names), f.minCoverage)
	}
	if f.junitFile != "" {
		if err := atomicfile.Write(f.junitFile, junitOf(r)); err != nil {
			return diag.From(err, f.junitFile)
		}
	}
	r.print(c, f.listsCoverage)
	if r.Failed > 0 || r.Coverage != nil && !r.Coverage.Enough {
		return errProblems
	}
	return nil
}

func (s *suite) play(path string, options scenario.Options) scenarioReport {
	r, began := scenarioReport{File: path, Name: s.name(path)}, time.Now()
	loaded, err := scenario.Load(path)
	if err != nil {
		r.Problems = diag.From(err, path)
		return r
	}
	result := loaded.Play(s.library, options)
	r.Passed, r.Problems, r.note, r.took = result.Passed(), result.Problems(), loaded.Note, time.Since(began)
	if r.Tick = result.Tick(); r.Tick > 0 {
		r.Step = result.Differences[0].Step
	}
	return r
}

func (r testReport) print(c *console, listsCoverage bool) {
	if c.json {
		c.printJSON(r)
		return
	}
	if r.Coverage != nil {
		r.Coverage.print(c, listsCoverage)
	}
	c.print("%d passed, %d failed", r.Passed, r.Failed)
}
