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

func (p *player) compare(want Expectation, status runtime.Status, before values) ([]diag.Text, error) {
	var differences []diag.Text
	if want.Calls != nil && !slices.Equal(p.calls, *want.Calls) {
		differences = append(differences, diag.Say("the calls were %s, not %s", listed(p.calls), listed(*want.Calls)))
	}
	if got := statusText(status); want.Status != "" && got != want.Status {
		differences = append(differences, diag.Say("the status was %s, not %s", got, want.Status))
	}
	if want.Queue != nil && !slices.Equal(p.queue(), *want.Queue) {
		differences = append(differences, diag.Say("the queue is %s, not %s", listed(p.queue()), listed(*want.Queue)))
	}
	inVariables, err := p.compareVariables(want, before)
	return append(differences, inVariables...), err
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
