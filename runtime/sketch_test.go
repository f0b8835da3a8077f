package runtime_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
)

// A sketch is a reactive tree built in Go, for tests that vary its shape.
type sketch = *exported.Node

// class makes a node or attachment from "Class; Field=value; ...". Parts that are attachments hang on it.
func class(text string, parts ...sketch) sketch {
	n := outlines("tree t T\n  " + text)["t"].Node
	for _, part := range parts {
		if meta.ClassNamed(part.Class).IsAttachment() {
			n.Attachments = append(n.Attachments, part)
		} else {
			n.Children = append(n.Children, part)
		}
	}
	return n
}

// names are the letters by which traces call nodes. A letter's id is namedID plus its place here.
const (
	names   = "ABCS"
	namedID = 1000
)

func named(letter string, n sketch) sketch {
	n.ID = namedID + strings.Index(names, letter)
	return n
}

func sel(parts ...sketch) sketch { return class("Selector", parts...) }
func seq(parts ...sketch) sketch { return class("Sequence", parts...) }

// action runs for ever, unless its test says otherwise.
func action(letter string, attachments ...sketch) sketch {
	return named(letter, class(fmt.Sprintf("Action; Method=Do(%q)", letter), attachments...))
}

func guard(key, aborts string, fields ...string) sketch {
	return class(strings.Join(slices.Concat([]string{"BlackboardGuard"}, fields, []string{"Opl=bool " + key, "ObserverAborts=" + aborts}), "; "))
}

func condition(key string) sketch {
	return class("Condition; Opl=bool " + key + "; Opr=const bool true")
}

func seconds(field string, n int) string { return fmt.Sprintf("%s=const float %d", field, 1000*n) }

var sentryMeta = sync.OnceValue(func() *meta.Meta {
	m, err := meta.Parse("sentry.meta.xml", []byte(`<meta>
	  <agents><agent classfullname="Sentry" base="behaviac::Agent">
	    <Member Name="owned" Type="bool" />
	    <Method Name="Do" ReturnType="behaviac::EBTStatus"><Param Name="what" Type="string" /></Method>
	    <Method Name="Sense" ReturnType="bool" />
	    <Method Name="Rate" ReturnType="float" />
	    <Method Name="OnPing" ReturnType="void" istask="true" />
	    <Method Name="OnHit" ReturnType="void" istask="true"><Param Name="damage" Type="int" /></Method>
	  </agent></agents>
	  <blackboards>
	    <blackboard Name="Base">
	      <key Name="k" Type="bool" /><key Name="a" Type="bool" /><key Name="b" Type="bool" /><key Name="c" Type="bool" />
	      <key Name="word" Type="string" Default="hush" /><key Name="x" Type="float" /><key Name="n" Type="int" /><key Name="m" Type="int" /><key Name="siren" Type="bool" Synced="true" />
	    </blackboard>
	    <blackboard Name="Senses" Parent="Base">
	      <key Name="see" Type="bool" /><key Name="hear" Type="bool" />
	      <key Name="foe" Type="espalier::Object" /><key Name="post" Type="espalier::Vector" />
	    </blackboard>
	  </blackboards>
	</meta>`))
	if err != nil {
		panic(err)
	}
	return m
})

// grove holds the trees of one test, each with tidy exits and a blackboard.
type grove map[string]*exported.Tree

// plant numbers a copy of a sketch. If split says so of a node, that becomes a subtree.
func (g grove) plant(name string, top sketch, split func(n, parent sketch) bool) grove {
	id := 0
	var copied func(n, parent sketch) sketch
	copied = func(n, parent sketch) sketch {
		c := *n
		if parent != nil && split != nil && !meta.ClassNamed(n.Class).IsAttachment() && split(n, parent) {
			sub := fmt.Sprint(name, "/", id)
			g.plant(sub, n, split)
			c = *class(`ReferencedBehavior; ReferenceBehavior=const string "` + sub + `"`)
		}
		if id++; c.ID < namedID {
			c.ID = id
		}
		for _, parts := range []*[]sketch{&c.Attachments, &c.Children} {
			*parts = slices.Clone(*parts)
			for i, part := range *parts {
				(*parts)[i] = copied(part, n)
			}
		}
		return &c
	}
	g[name] = &exported.Tree{
		Name: name, AgentType: "Sentry", Node: copied(top, nil), FSM: top.Class == "FSM",
		Properties: exported.Properties{{Name: "TidyExits", Value: "true"}, {Name: "Blackboard", Value: "Senses"}},
	}
	return g
}

// splittable is true of every node that can be moved to a subtree without changing what the tree means.
func splittable(n, parent sketch) bool {
	class := meta.ClassNamed(n.Class)
	return class.Parent == "" && class.Family != meta.States && parent.Class != "And" && parent.Class != "Or"
}

// sentry runs a grove's tree "main", one tick a second, and notes what the named nodes do.
type sentry struct {
	t       *testing.T
	library *runtime.Library
	world   *runtime.World
	agent   *runtime.Agent
	// script holds the next answers for a letter or a method.
	script map[string][]string
	seen   []string
	traces []runtime.Trace
}

func newSentry(t *testing.T, trees grove, script map[string]string) *sentry {
	t.Helper()
	s := &sentry{t: t, script: map[string][]string{}}
	for name, answers := range script {
		s.script[name] = strings.Fields(answers)
	}
	library, err := runtime.NewLibrary(sentryMeta(), sourceOf(trees))
	s.must(err)
	s.library, s.world = library, library.NewWorld(runtime.Options{Stub: s.answer})
	s.agent, err = s.world.SpawnStub("Sentry", "main")
	s.must(err)
	s.agent.SetTracer(s.trace)
	return s
}

func (s *sentry) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *sentry) answer(call runtime.Call) (meta.Value, error) {
	name := call.Method.Name
	if name == "Do" {
		name = call.Args[0].Text()
	} else if meta.IsGameCall(name) {
		s.seen = append(s.seen, call.String())
	}
	literal := ""
	if next := s.script[name]; len(next) > 0 {
		literal, s.script[name] = next[0], next[1:]
	}
	if call.Method.Result == meta.Status {
		literal = map[string]string{"ok": "BT_SUCCESS", "fail": "BT_FAILURE", "run": "BT_RUNNING", "": "BT_RUNNING"}[literal]
	} else if literal == "" {
		return meta.Value{}, nil
	}
	return meta.ParseBare(call.Method.Result, literal)
}

func (s *sentry) trace(trace runtime.Trace) {
	s.traces = append(s.traces, trace)
	if trace.Kind == runtime.Served {
		s.seen = append(s.seen, "s")
	}
	if trace.Place.Node < namedID {
		return
	}
	switch letter := names[trace.Place.Node-namedID:][:1]; trace.Kind {
	case runtime.Entered:
		s.seen = append(s.seen, "+"+letter)
	case runtime.Aborted:
		s.seen = append(s.seen, "!"+letter)
	case runtime.Exited:
		s.seen = append(s.seen, letter+map[runtime.Status]string{runtime.Success: "=ok", runtime.Failure: "=fail"}[trace.Status])
	}
}

// play makes a tick for each part of "k=true | | n=2 n=3", after its writes, and returns what was seen in the same form.
func (s *sentry) play(stimuli string) string {
	s.t.Helper()
	var ticks []string
	for writes := range strings.SplitSeq(stimuli, "|") {
		for write := range strings.FieldsSeq(writes) {
			name, literal, _ := strings.Cut(write, "=")
			old, err := s.agent.Get(name)
			s.must(err)
			value, err := meta.ParseValue(old.Type(), literal)
			if old.Type() == meta.Object && err != nil {
				value, err = meta.ReferenceValue(meta.Object, literal), nil
			}
			s.must(err)
			s.must(s.agent.Set(name, value))
		}
		s.must(s.world.Tick())
		s.world.Advance(time.Second)
		ticks, s.seen = append(ticks, strings.Join(s.seen, " ")), nil
	}
	return strings.Join(strings.Fields(strings.Join(ticks, " | ")), " ")
}

// reaction is a tree, what happens to it, and what it does.
type reaction struct {
	name          string
	tree          sketch
	stimuli, want string
	script        map[string]string
}

// check runs the tree as it is, and with every node in a subtree of its own.
func (c reaction) check(t *testing.T) {
	for _, split := range []func(n, parent sketch) bool{nil, splittable} {
		s := newSentry(t, grove{}.plant("main", c.tree, split), c.script)
		padding := strings.Repeat("|", max(strings.Count(c.want, "|")-strings.Count(c.stimuli, "|"), 0))
		if got := s.play(c.stimuli + padding); got != c.want {
			t.Errorf("split into subtrees: %t\n got %s\nwant %s", split != nil, got, c.want)
		}
	}
}
