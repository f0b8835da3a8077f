package editor

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/espalier-bt/espalier/editor/debugger"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
)

// shifted is a function key with Shift. Like a plain one, it is fired by [controls.key].
func shifted(key fyne.KeyName) fyne.KeyboardShortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShift}
}

// disable disables a command if there is a reason, which it then gives.
func disable(face *kit.Face, reason error) {
	if reason != nil {
		face.Disabled, face.Tip = true, tr.Error(reason)
	}
}

func (e *editor) needsAbility(ability debugger.Ability) func(*kit.Face) {
	return func(face *kit.Face) { disable(face, e.debugger.Lacks(ability)) }
}

func (e *editor) needsTimeline(face *kit.Face) { face.Disabled = e.debugger.Timeline().Empty() }

func (e *editor) needsSubject(face *kit.Face) {
	if e.debugView.Subject() == nil {
		disable(face, diag.Say("select a node first"))
	}
}

// debugCommands makes the timeline's bar and the debugger's part of a node's menu, and returns the rest of the Run menu.
func (e *editor) debugCommands(c *controls) []*command {
	d := e.debugger
	back := &command{label: tr.T("Back a Tick"), icon: "step-back", shortcut: shifted(fyne.KeyF6), face: e.needsTimeline, run: d.StepTickBack}
	previous := &command{label: tr.T("Back a Node"), icon: "left", shortcut: shifted(fyne.KeyF8), face: e.needsTimeline, run: d.StepNodeBack}
	next := &command{label: tr.T("Step a Node"), icon: "right", shortcut: plain(fyne.KeyF8), face: e.canAdvance, run: e.inRun(d.StepNode)}
	forward := &command{label: tr.T("Step a Tick"), icon: "step", face: e.canAdvance, run: e.inRun(d.StepTick)}
	latest := &command{label: tr.T("Go to the Latest Tick"), icon: "latest", run: d.GoLive, face: func(face *kit.Face) { face.Disabled = d.Live() }}
	runOn := &command{
		label: tr.T("Run On from Here"), icon: "branch", worded: true, shortcut: plain(fyne.KeyF11),
		run: e.inRun(func() { e.desk.Report(d.RunOn()) }),
		face: func(face *kit.Face) {
			if disable(face, d.Lacks(debugger.Rewinding)); !face.Disabled && d.Playing() {
				disable(face, diag.Say("go back to an earlier tick first"))
			}
		},
	}
	follow := &command{
		label: tr.T("Follow into Subtrees"), icon: "follow", face: func(face *kit.Face) { face.Active = e.following },
		run: func() {
			e.following, e.followed = !e.following, nil
			d.OnChange()
		},
	}
	heat := &command{label: tr.T("Heat Map"), icon: "heat", run: e.toggleHeat, face: func(face *kit.Face) { face.Active = d.Measure() != debugger.NoHeat }}
	fire := &command{label: tr.T("Fire an Event…"), icon: "event", face: e.needsAbility(debugger.Firing), run: e.debugView.AskEvent}
	stop := &command{
		label: tr.T("Stop Debugging"), icon: "close", shortcut: shifted(fyne.KeyF5), run: func() { e.debug(nil) },
		face: func(face *kit.Face) { face.Disabled = d.Source() == nil },
	}
	e.timeBar = e.debugView.NewBar(c.tools(back, previous, next, forward, latest), c.tools(runOn, nil, fire, follow, heat, stop))

	ofNode := e.nodeDebugCommands()
	e.stage.RunItems = func() []*fyne.MenuItem {
		more := kit.Action(tr.T("Debug"), nil)
		more.ChildMenu = fyne.NewMenu("", contextItems(ofNode[1:])...)
		return append(contextItems(ofNode[:1]), more)
	}
	return append(append([]*command{stop, nil, back, next, previous, latest, runOn, nil}, ofNode...),
		&command{label: tr.T("Stop on Any Abort"), run: e.debugView.ToggleAborts}, nil, fire, follow, heat)
}

func (e *editor) toggleHeat() {
	measure := debugger.NoHeat
	if e.debugger.Measure() == debugger.NoHeat {
		measure = debugger.OneAgent
	}
	e.desk.Report(e.debugger.SetMeasure(measure))
}

// nodeDebugCommands starts with "Why?".
func (e *editor) nodeDebugCommands() []*command {
	d, subject := e.debugger, e.debugView.Subject
	inTimeline := func(face *kit.Face) {
		if e.needsSubject(face); d.Timeline().Empty() {
			disable(face, diag.Say("nothing is running"))
		}
	}
	force := func(label string, result runtime.Status) *command {
		return &command{
			label: label, run: func() { e.desk.Report(d.Force(subject().Document().Name(), subject().ID(), result)) },
			face: func(face *kit.Face) {
				if e.needsSubject(face); !face.Disabled {
					face.Disabled = d.Forced(subject().Document().Name(), subject().ID()) == result
					disable(face, d.Lacks(debugger.Forcing))
				}
			},
		}
	}
	return []*command{
		{label: tr.T("Why?"), shortcut: plain(fyne.KeyF10), face: inTimeline, run: e.askWhy},
		{label: tr.T("Go to Its Last Run"), shortcut: shifted(fyne.KeyF10), face: inTimeline, run: func() {
			if m, found := d.LastRun(subject().Document().Name(), subject().ID()); found {
				d.Seek(m)
			} else {
				e.desk.Report(diag.Say("the timeline has no earlier run of this node"))
			}
		}},
		force(tr.T("Force Success"), runtime.Success), force(tr.T("Force Failure"), runtime.Failure), force(tr.T("Stop Forcing"), 0),
		{label: tr.T("Toggle Breakpoint"), shortcut: plain(fyne.KeyF9), face: e.needsSubject, run: func() { d.Toggle(subject().Document().Name(), subject().ID()) }},
		{label: tr.T("Add Breakpoint…"), shortcut: shifted(fyne.KeyF9), run: e.debugView.AskBreakpoint, face: e.needsTree},
	}
}

// contextItems makes entries of a context menu for those of the commands that apply.
func contextItems(commands []*command) (items []*fyne.MenuItem) {
	for _, cmd := range commands {
		if !cmd.look().Disabled {
			item := kit.Action(cmd.label, cmd.run)
			if items = append(items, item); cmd.shortcut != nil {
				item.Shortcut = cmd.shortcut
			}
		}
	}
	return items
}
