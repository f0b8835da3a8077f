package main

import (
	"context"
	"fmt"
	"maps"

	"github.com/spf13/cobra"

	"github.com/espalier-bt/espalier/editor/arena"
	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
)

func runCommand(c *console) *cobra.Command {
	var ticks uint
	var seed uint64
	command := &cobra.Command{
		Use:   "run WORKSPACE TREE",
		Short: "Run a tree on stubs and print what happens",
		Long: `Run a tree as the editor's preview does, and print what happens.

It uses the stubs, seed, starting values and arena of the workspace's set-up. A tick is 100 ms.
Where no stub is set, an action runs for three ticks and succeeds in the fourth, and other
methods return zero, false or nothing.`,
		Args: cobra.ExactArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			w, err := c.openWith(args[0], args[1])
			if err != nil {
				return err
			}
			setup, err := preview.LoadSetup(w)
			if err != nil {
				return err
			}
			if command.Flags().Changed("seed") {
				setup.Seed = seed
			}
			maps.DeleteFunc(setup.Stubs, func(_ string, stub preview.Stub) bool { return stub.Mode == preview.Ask })
			stage, err := arena.Load(w, args[1])
			if err != nil {
				return err
			}
			session, problems := preview.Start(w, args[1], preview.Options{Setup: setup, Stage: stage})
			if session == nil {
				c.fail(problems)
				return errProblems
			}
			for _, notice := range session.Poll().Notices {
				c.fail(diag.List{{Severity: diag.Warning, File: preview.SetupPath(w), Message: notice}})
			}
			return runTicks(command.Context(), c, session, ticks)
		},
	}
	command.Flags().UintVar(&ticks, "ticks", 20, "how many ticks to run")
	command.Flags().Uint64Var(&seed, "seed", 0, "the seed of random choices, in place of the set-up's")
	return command
}

// tickReport is what happened in one tick.
type tickReport struct {
	Tick    int               `json:"tick"`
	TimeMS  int64             `json:"time_ms"`
	Status  string            `json:"status"`
	Events  []tickEvent       `json:"events"`
	Changed map[string]string `json:"changed"`

	changes []string // in the order of their first change
}

type tickEvent struct {
	Kind   string `json:"kind"`
	Text   string `json:"text"`
	Result string `json:"result,omitempty"`
	Tree   string `json:"tree,omitempty"`
	Node   *int   `json:"node,omitempty"`

	place string
}

const errorEvent = "error"

func runTicks(ctx context.Context, c *console, session *preview.Session, ticks uint) (outcome error) {
	reports := []tickReport{}
	for range ticks {
		if err := ctx.Err(); err != nil || c.failure != nil {
			return err
		}
		session.Step()
		report := reportTick(session.Poll().Frames[0])
		for _, event := range report.Events {
			if event.Kind == errorEvent {
				outcome = errProblems
			}
		}
		if c.json {
			reports = append(reports, report)
		} else {
			report.print(c)
		}
	}
	if c.json {
		c.printJSON(struct {
			Ticks []tickReport `json:"ticks"`
		}{reports})
	}
	return outcome
}

func reportTick(f record.Frame) tickReport {
	report := tickReport{Tick: int(f.Tick), TimeMS: f.Now.Milliseconds(), Status: f.Status.String(), Events: []tickEvent{}, Changed: map[string]string{}}
	var last runtime.Trace // of those that tell of a node's life
	for _, e := range f.Events {
		event := tickEvent{Text: e.Name}
		switch {
		case e.Kind == runtime.Changed:
			if _, seen := report.Changed[e.Name]; !seen {
				report.changes = append(report.changes, e.Name)
			}
			report.Changed[e.Name] = e.Right
		case e.Kind == runtime.Failed:
			event.Kind = errorEvent
		case e.Kind == runtime.Logged && e.Left == "":
			event.Kind = "log"
		case e.Kind == runtime.Logged:
			event.Kind, event.Text, event.Result = "call", e.Left, e.Right
			if e.Status != 0 {
				event.Result = e.Status.String()
			}
		case e.Kind == runtime.Aborted && (last.Kind != runtime.Aborted || last.Cause != e.Cause): // the deepest of a branch
			if event.Kind, event.Text = "abort", placeWords(e.Place); e.Cause.Tree != "" {
				event.Text += ", because of " + placeWords(e.Cause)
			}
		}
		if e.Kind < runtime.Tested {
			last = e.Trace
		}
		if e.Place.Tree != "" {
			event.Tree, event.Node, event.place = e.Place.Tree, &e.Place.Node, placeWords(e.Place)
		}
		if event.Kind != "" {
			report.Events = append(report.Events, event)
		}
	}
	return report
}

func placeWords(place runtime.Place) string {
	return fmt.Sprintf("tree %s, %s #%d", place.Tree, place.Class, place.Node)
}

func (r tickReport) print(c *console) {
	c.print("tick %d (%d ms): %s", r.Tick, r.TimeMS, r.Status)
	for _, event := range r.Events {
		switch {
		case event.Result != "":
			c.print("  %s %s -> %s", event.Kind, event.Text, event.Result)
		case event.Kind == errorEvent && event.place != "":
			c.print("  %s in %s: %s", event.Kind, event.place, event.Text)
		default:
			c.print("  %s %s", event.Kind, event.Text)
		}
	}
	for _, name := range r.changes {
		c.print("  set %s = %s", name, r.Changed[name])
	}
}
