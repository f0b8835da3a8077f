package runtime_test

import (
	"fmt"
	"testing"

	"github.com/espalier-bt/espalier/runtime"
)

func TestEachTracerOfAnAgentGetsWhatItAskedFor(t *testing.T) {
	s := newSentry(t, grove{}.Plant("main", seq(class("SetInt; Opl=int n; Opr=const int 4"), action("A")), nil), nil)
	var heard [3]map[runtime.TraceKind]bool
	listener := func(i int) func(runtime.Trace) { return func(trace runtime.Trace) { heard[i][trace.Kind] = true } }
	play := func() string {
		heard = [3]map[runtime.TraceKind]bool{{}, {}, {}}
		if err := s.Agent.Reset(); err != nil {
			t.Fatal(err)
		}
		s.Play("")
		var words []string
		for _, kinds := range heard {
			words = append(words, fmt.Sprint(kinds[runtime.Entered], kinds[runtime.Ran], kinds[runtime.Found]))
		}
		return fmt.Sprintf("%q", words)
	}
	stopInspecting, stopProfiling := s.Agent.Inspect(listener(2)), s.Agent.Profile(listener(1))
	s.Agent.SetTracer(listener(0))
	wantSame(t, play(), `["true false false" "true true false" "true true true"]`)
	stopInspecting()
	s.Agent.SetTracer(nil)
	wantSame(t, play(), `["false false false" "true true false" "false false false"]`)
	s.Agent.SetTracer(listener(0))
	stopProfiling()
	wantSame(t, play(), `["true false false" "false false false" "false false false"]`)
}
