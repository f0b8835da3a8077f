package scenario

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
)

func listed(texts []string) string { return "[" + strings.Join(texts, " ") + "]" }

func statusText(status runtime.Status) string {
	return meta.IntValue(meta.Status, int64(status)).Text()
}

func (p *player) compare(want Expectation, status runtime.Status, before values) (differences []Difference, err error) {
	if want.Calls != nil && !slices.Equal(p.calls, *want.Calls) {
		differences = append(differences, p.compareCalls(*want.Calls))
	}
	if got := statusText(status); want.Status != "" && got != want.Status {
		d := Difference{Message: diag.Say("the status was %s, not %s", got, want.Status)}
		if wanted, err := meta.ParseValue(meta.Status, want.Status); err == nil {
			d.gist = diag.Say("the tree's result was %s, not %s", diag.Term(meta.IntValue(meta.Status, int64(status)).Phrase()), diag.Term(wanted.Phrase()))
		}
		differences = append(differences, d)
	}
	if want.Queue != nil && !slices.Equal(p.queue(), *want.Queue) {
		differences = append(differences, Difference{Message: diag.Say("the queue is %s, not %s", listed(p.queue()), listed(*want.Queue))})
	}
	inVariables, err := p.compareVariables(want, before)
	for _, message := range inVariables {
		differences = append(differences, Difference{Message: message})
	}
	return differences, err
}

// compareCalls is for calls that differ. It points at the first that does.
func (p *player) compareCalls(want []string) Difference {
	d, at := Difference{Message: diag.Say("the calls were %s, not %s", listed(p.calls), listed(want))}, 0
	for at < len(want) && at < len(p.calls) && want[at] == p.calls[at] {
		at++
	}
	switch {
	case at == len(p.calls):
		d.gist = diag.Say("%s was not called", want[at])
	case at == len(want):
		d.gist, d.Place = diag.Say("%s was called, which was not expected", p.calls[at]), p.callers[at]
	default:
		d.gist, d.Place = diag.Say("%s was called instead of %s", p.calls[at], want[at]), p.callers[at]
	}
	return d
}

func (p *player) compareVariables(want Expectation, before values) (differences []diag.Text, err error) {
	changes, changesErr := p.decodeVariables(want.Vars)
	finals, finalsErr := p.decodeVariables(want.Values)
	after := p.values()
	for _, name := range slices.Sorted(maps.Keys(p.locals)) {
		v := p.locals[name]
		if _, listed := changes[v]; listed {
			return nil, diag.Say("%s is a local, which goes in \"values\" and not in \"vars\"", name)
		}
		if final, listed := finals[v]; listed {
			if now, err := p.agent.Get(name); err != nil {
				differences = append(differences, diag.Say("the tree of %s is not running", name))
			} else if !sameValue(now, final) {
				differences = append(differences, diag.Say("%s is %s, not %s", name, now.Phrase(), final.Phrase()))
			}
		}
	}
	for _, name := range p.variableNames() {
		v := p.named[name]
		change, mustChange := changes[v]
		final, hasFinal := finals[v]
		switch now, same := after[v], sameValue(after[v], before[v]); {
		case hasFinal && !sameValue(now, final):
			differences = append(differences, diag.Say("%s is %s, not %s", name, now.Phrase(), final.Phrase()))
		case want.Vars != nil && !mustChange && !same:
			differences = append(differences, diag.Say("%s changed to %s, and should have stayed %s", name, now.Phrase(), before[v].Phrase()))
		case mustChange && !sameValue(now, change):
			differences = append(differences, diag.Say("%s is %s, not %s", name, now.Phrase(), change.Phrase()))
		case mustChange && same:
			differences = append(differences, diag.Say("%s was already %s, and should have changed", name, change.Phrase()))
		}
	}
	return differences, cmp.Or(changesErr, finalsErr)
}
