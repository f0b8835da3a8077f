// Package player drives a preview of the desk's active tree: play, pause, step and reset. It needs no window.
package player

import (
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// seed is the same for every run, so that what was seen once can be seen again.
const seed = 1

// A Timer calls a function once, after a delay, on the goroutine that owns the desk.
type Timer func(time.Duration, func())

// A Player holds at most one run.
type Player struct {
	// OnChange is called after each tick, and when the run starts, pauses or ends.
	OnChange func()
	// OnFailure is called with the reasons why a tree cannot run.
	OnFailure func(*workspace.Document, diag.List)

	desk    *desk.Desk
	timer   Timer
	run     *preview.Session
	tree    *workspace.Document
	edits   int // the workspace's count when the run began
	playing bool
	spell   int // counts the spells of playing, so that a timer left from an earlier one does nothing
}

// New makes a player with no run.
func New(d *desk.Desk, timer Timer) *Player {
	return &Player{desk: d, timer: timer, OnChange: func() {}, OnFailure: func(*workspace.Document, diag.List) {}}
}

// Run returns the run, or nil.
func (p *Player) Run() *preview.Session { return p.run }

// Tree returns the tree that the run began with.
func (p *Player) Tree() *workspace.Document { return p.tree }

// Playing reports whether the run goes on by itself.
func (p *Player) Playing() bool { return p.playing }

// CanPlay reports whether the active document is one that runs.
func (p *Player) CanPlay() bool { return p.desk.Active() != nil && !p.desk.Active().IsPrefab() }

// Toggle pauses or plays.
func (p *Player) Toggle() {
	if p.playing {
		p.pause()
		p.OnChange()
	} else if p.ready() {
		p.playing = true
		p.tick(p.spell)
	}
}

// Step pauses and makes one tick.
func (p *Player) Step() {
	if p.pause(); p.ready() {
		p.run.Step()
	}
	p.OnChange()
}

// Reset pauses, and readies the active tree for its first tick.
func (p *Player) Reset() {
	p.pause()
	p.start(p.desk.Active())
	p.OnChange()
}

// SetVariable changes a variable of the run.
func (p *Player) SetVariable(name string, value meta.Value) error {
	return p.alter(func() error { return p.run.SetVariable(name, value) })
}

// Flip switches a bool or a reference of the run.
func (p *Player) Flip(v preview.Variable) error {
	return p.alter(func() error { return p.run.Flip(v) })
}

func (p *Player) alter(change func() error) error {
	if p.run == nil {
		return diag.Say("nothing is running")
	}
	defer p.OnChange()
	return change()
}

// Update follows the desk. A run is of the trees as they were, so an edit
// ends it; one that is playing starts again. Closing its tab ends it too.
func (p *Player) Update() {
	open := slices.Contains(p.desk.Tabs(), p.tree)
	switch {
	case p.run == nil || open && p.edits == p.countEdits():
	case open && p.playing:
		p.start(p.tree)
	default:
		p.pause()
		p.run, p.tree = nil, nil
	}
}

func (p *Player) countEdits() (n int) {
	for _, doc := range p.desk.Workspace().Documents() {
		n += doc.Revision()
	}
	return n
}

func (p *Player) pause() {
	p.playing = false
	p.spell++
}

// tick asks for the next tick only when this one is shown, so that a slow machine gets no backlog.
func (p *Player) tick(spell int) {
	if spell == p.spell {
		p.run.Step()
		p.OnChange()
		p.timer(preview.TickLength, func() { p.tick(spell) })
	}
}

// ready keeps the run if the active tree takes part in it, and otherwise starts one of that tree.
func (p *Player) ready() bool {
	if doc := p.desk.Active(); p.run == nil || doc != p.tree && len(p.Outcomes(doc)) == 0 {
		p.start(doc)
	}
	return p.run != nil
}

func (p *Player) start(doc *workspace.Document) {
	var problems diag.List
	p.run, problems = preview.Start(p.desk.Workspace(), doc.Name(), preview.Options{Seed: seed})
	if p.tree, p.edits = doc, p.countEdits(); p.run == nil {
		p.pause()
		p.OnFailure(doc, problems)
	}
}

var results = map[preview.Result]graph.Result{
	preview.Running: graph.Running, preview.Success: graph.Success, preview.Failure: graph.Failure, preview.Aborted: graph.Aborted,
}

// Outcomes returns what each node of a document has last done in the run.
func (p *Player) Outcomes(doc *workspace.Document) map[int]graph.Outcome {
	if p.run == nil || doc == nil || doc.IsPrefab() {
		return nil
	}
	outcomes := map[int]graph.Outcome{}
	for n := range doc.Root().All() {
		outcome := graph.Outcome{Interrupts: p.run.Interrupts(doc.Name(), n.ID())}
		if state := p.run.Node(doc.Name(), n.ID()); state.Result != preview.Idle {
			outcome.Result, outcome.Stale = results[state.Result], state.Tick < p.run.Ticks() && !p.run.FiredLast(doc.Name(), n.ID())
		}
		if score, scored := p.run.Score(doc.Name(), n.ID()); scored {
			outcome.Score = strconv.FormatFloat(math.Round(score*100)/100, 'f', -1, 64)
		}
		if outcome != (graph.Outcome{}) {
			outcomes[n.ID()] = outcome
		}
	}
	return outcomes
}
