package runtime_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
)

// designedMeta parses the sections of a meta file.
func designedMeta(t testing.TB, sections string) *meta.Meta {
	t.Helper()
	m, err := meta.Parse("game.meta.xml", []byte("<meta>"+sections+"</meta>"))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// declaredMeta adds bindings to what designers have made, and takes the result
// through an export, as on its way to a game.
func declaredMeta(t testing.TB, sections string, bindings ...runtime.Binding) *meta.Meta {
	t.Helper()
	m := designedMeta(t, sections)
	if err := runtime.Declare(m, bindings...); err != nil {
		t.Fatal(err)
	}
	m, err := meta.Parse("game.types.xml", m.ExportBytes())
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func boundWorld(t testing.TB, sections, outline string, bindings ...runtime.Binding) *runtime.World {
	t.Helper()
	return libraryOf(t, declaredMeta(t, sections, bindings...), outline, bindings...).NewWorld(runtime.Options{})
}

// inSequence returns the outline of a tree "main" that takes the steps in turn.
func inSequence(agentType string, steps ...string) string {
	return "tree main " + agentType + "\n  Sequence\n    " + strings.Join(steps, "\n    ") + "\n"
}

func assigning(target, value string) string { return "Assignment; Opl=" + target + "; Opr=" + value }

func checking(left, right string) string { return "Condition; Opl=" + left + "; Opr=" + right }

func computing(target, left, operator, right string) string {
	return "Compute; Opl=" + target + "; Opr1=" + left + "; Operator=" + operator + "; Opr2=" + right
}

func spawnMain(t testing.TB, world *runtime.World, object any) *runtime.Agent {
	t.Helper()
	agent, err := world.Spawn(object, "main")
	if err != nil {
		t.Fatal(err)
	}
	return agent
}

func wantTick(t testing.TB, agent *runtime.Agent, want runtime.Status) {
	t.Helper()
	if got, err := agent.Tick(); got != want || err != nil {
		t.Fatalf("the tick gave %v and the error %v, want %v", got, err, want)
	}
}

func wantSame[T any](t testing.TB, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func wantVariable(t *testing.T, agent *runtime.Agent, name, want string) {
	t.Helper()
	(&rig{t: t, agent: agent}).has(name, want)
}

func noError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// journal is where game code notes what it is asked to do.
type journal struct{ entries []string }

func (j *journal) note(format string, args ...any) {
	j.entries = append(j.entries, fmt.Sprintf(format, args...))
}

// take returns the entries since it was last called.
func (j *journal) take() string {
	text := strings.Join(j.entries, ", ")
	j.entries = nil
	return text
}
