package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
)

func runCommand(c *console) *cobra.Command {
	var ticks uint
	var options preview.Options
	command := &cobra.Command{
		Use:   "run WORKSPACE TREE",
		Short: "Run a tree on stubs and print what happens",
		Long: `Run a tree on stubs, as the editor's preview does, and print what happens.

A tick is 100 ms. An action whose method returns a status runs for three ticks and succeeds
in the fourth. Other methods return zero, false or nothing.`,
		Args: cobra.ExactArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			w, err := openWith(args[0], args[1])
			if err != nil {
				return err
			}
			session, problems := preview.Start(w, args[1], options)
			if session == nil {
				c.fail(problems)
				return errProblems
			}
			return runTicks(command.Context(), c, session, ticks)
		},
	}
	command.Flags().UintVar(&ticks, "ticks", 20, "how many ticks to run")
	command.Flags().Uint64Var(&options.Seed, "seed", 0, "the seed of random choices")
	return command
}

// tickReport is what happened in one tick.
type tickReport struct {
	Tick    int               `json:"tick"`
	TimeMS  int64             `json:"time_ms"`
	Status  string            `json:"status"`
	Events  []tickEvent       `json:"events"`
	Changed map[string]string `json:"changed"`

	changes []string // in the order of declaration
}

type tickEvent struct {
	Kind   string `json:"kind"`
	Text   string `json:"text"`
	Result string `json:"result,omitempty"`
	Tree   string `json:"tree,omitempty"`
	Node   *int   `json:"node,omitempty"`

	place string
}

var eventKinds = map[preview.EntryKind]string{preview.Called: "call", preview.Logged: "log", preview.Faulted: "error", preview.Interrupted: "abort"}

func runTicks(ctx context.Context, c *console, session *preview.Session, ticks uint) (outcome error) {
	reports := []tickReport{}
	for range ticks {
		if err := ctx.Err(); err != nil || c.failure != nil {
			return err
		}
		session.Step()
		report := reportTick(session)
		for _, event := range report.Events {
			if event.Kind == eventKinds[preview.Faulted] {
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

func reportTick(session *preview.Session) tickReport {
	report := tickReport{
		Tick: session.Ticks(), TimeMS: session.Clock().Milliseconds(), Status: session.Status().String(),
		Events: []tickEvent{}, Changed: map[string]string{},
	}
	log := session.Log()
	first := len(log)
	for first > 0 && log[first-1].Tick == report.Tick {
		first--
	}
	for _, entry := range log[first:] {
		event := tickEvent{Kind: eventKinds[entry.Kind], Text: cmp.Or(entry.Call, entry.Text.String()), Result: entry.Result.Phrase(), Tree: entry.Place.Tree}
		if entry.Result.Type() == meta.Status {
			event.Result = strings.ToLower(event.Result)
		}
		if entry.Place.Tree != "" {
			event.Node = &entry.Place.Node
			event.place = placeWords(entry.Place)
		}
		if entry.Kind == preview.Interrupted {
			if event.Text = event.place; entry.Cause.Tree != "" {
				event.Text += ", because of " + placeWords(entry.Cause)
			}
		}
		report.Events = append(report.Events, event)
	}
	for _, v := range session.Variables() {
		if v.Changed {
			report.Changed[v.Name], report.changes = v.Value.Phrase(), append(report.changes, v.Name)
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
		case event.Kind == eventKinds[preview.Faulted] && event.place != "":
			c.print("  %s in %s: %s", event.Kind, event.place, event.Text)
		default:
			c.print("  %s %s", event.Kind, event.Text)
		}
	}
	for _, name := range r.changes {
		c.print("  set %s = %s", name, r.Changed[name])
	}
}
