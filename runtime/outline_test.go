package runtime_test

import (
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/testdata/conformance"
)

// outlines reads trees from an indented outline, one node to a line:
//
//	tree main Probe; TidyExits=true
//	  local n int 0
//	  Sequence
//	    @Effector; Opl=Note(1); Phase=Both
//	    ?Condition; Opl=bool b0; Opr=const bool true
//	    Act(1)
//
// @ marks an attachment and ? a custom condition. A bare call is an Action that
// returns its method's status, and one ending in ! an Action that succeeds.
// Nodes are numbered from 0 down the lines, unless they give an id=.
func outlines(text string) map[string]*exported.Tree {
	trees := map[string]*exported.Tree{}
	var tree *exported.Tree
	var path []*exported.Node
	id := 0
	for line := range strings.Lines(text) {
		content := strings.TrimSpace(line)
		if content == "" {
			continue
		}
		parts := strings.Split(content, "; ")
		n := &exported.Node{Class: strings.TrimLeft(parts[0], "@?"), ID: id}
		for _, part := range parts[1:] {
			if name, value, _ := strings.Cut(part, "="); name == "id" {
				n.ID, _ = strconv.Atoi(value)
			} else {
				n.Properties = append(n.Properties, exported.Property{Name: name, Value: value})
			}
		}
		switch words := strings.SplitN(parts[0], " ", 4); words[0] {
		case "tree":
			tree = &exported.Tree{Name: words[1], AgentType: words[2], Properties: n.Properties}
			trees[tree.Name], path, id = tree, []*exported.Node{{}}, 0
			continue
		case "local":
			tree.Locals = append(tree.Locals, exported.Local{Name: words[1], Type: words[2], Value: words[3]})
			continue
		}
		id++
		expandCall(n)
		depth := (len(strings.TrimLeft(line, "\t")) - len(strings.TrimLeft(line, "\t "))) / 2
		parent := path[depth-1]
		path = append(path[:depth], n)
		switch content[0] {
		case '@':
			parent.Attachments = append(parent.Attachments, n)
		case '?':
			parent.Custom = n
		default:
			parent.Children = append(parent.Children, n)
		}
		if tree.Attachments = path[0].Attachments; len(path[0].Children) > 0 {
			tree.Node = path[0].Children[0]
			tree.FSM = tree.Node.Class == "FSM"
		}
	}
	return trees
}

func expandCall(n *exported.Node) {
	if strings.Contains(n.Class, "(") {
		call, succeeds := strings.CutSuffix(n.Class, "!")
		n.Class, n.Properties = "Action", append(n.Properties, exported.Property{Name: "Method", Value: call})
		if succeeds {
			n.Properties = append(n.Properties, exported.Property{Name: "ResultOption", Value: "BT_SUCCESS"})
		}
	}
}

func sourceOf(trees map[string]*exported.Tree) runtime.Source {
	return func(name string) (*exported.Tree, error) {
		if tree := trees[name]; tree != nil {
			return tree, nil
		}
		return nil, fs.ErrNotExist
	}
}

func libraryOf(t testing.TB, m *meta.Meta, outline string, bindings ...runtime.Binding) *runtime.Library {
	t.Helper()
	library, err := runtime.NewLibrary(m, sourceOf(outlines(outline)), bindings...)
	if err != nil {
		t.Fatal(err)
	}
	return library
}

var probe struct {
	once sync.Once
	meta *meta.Meta
}

// probeMeta returns the meta of the conformance scenarios.
func probeMeta(t testing.TB) *meta.Meta {
	probe.once.Do(func() { probe.meta = conformance.Meta(t, conformance.Files(t)) })
	return probe.meta
}

// answers gives the results of stubbed calls, in order; the last one repeats.
// S, F and R stand for the statuses. A call with none is Running, or gives zero.
type answers map[string]string

// rig runs the tree "main" on a stubbed Probe, and notes the calls that it makes.
type rig struct {
	t     *testing.T
	world *runtime.World
	agent *runtime.Agent
	calls []string
	// during, if set, is told of each call while it is being made.
	during func(call string)
}

func newRig(t *testing.T, outline string, given answers) *rig {
	t.Helper()
	r := &rig{t: t}
	made := map[string]int{}
	r.world = libraryOf(t, probeMeta(t), outline).NewWorld(runtime.Options{Stub: func(call runtime.Call) (meta.Value, error) {
		text := call.String()
		r.calls = append(r.calls, text)
		if r.during != nil {
			r.during(text)
		}
		literals := strings.Fields(given[text])
		if len(literals) == 0 && call.Method.Result != meta.Status {
			return meta.Value{}, nil
		}
		literal := append(literals, "R")[min(made[text], max(len(literals)-1, 0))]
		made[text]++
		if status, ok := map[string]string{"S": "BT_SUCCESS", "F": "BT_FAILURE", "R": "BT_RUNNING"}[literal]; ok {
			literal = status
		}
		return meta.ParseBare(call.Method.Result, literal)
	}})
	var err error
	if r.agent, err = r.world.SpawnStub("", "main"); err != nil {
		t.Fatal(err)
	}
	return r
}

// taken returns the calls made since it was last asked.
func (r *rig) taken() string {
	calls := strings.Join(r.calls, " ")
	r.calls = nil
	return calls
}

// ticks makes one tick of 100 ms for each line, which reads "calls => status".
func (r *rig) ticks(want ...string) {
	r.t.Helper()
	got := make([]string, len(want))
	for i := range want {
		r.world.Advance(100 * time.Millisecond)
		status, err := r.agent.Tick()
		if got[i] = strings.TrimSpace(fmt.Sprintf("%s => %s", r.taken(), status)); err != nil {
			got[i] += ": " + err.Error()
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		r.t.Errorf("ticks (-want +got):\n%s", diff)
	}
}

// did checks that a request succeeded and which calls it caused.
func (r *rig) did(err error, want string) {
	r.t.Helper()
	if got := r.taken(); err != nil || got != want {
		r.t.Errorf("got the calls %q and the error %v, want %q", got, err, want)
	}
}

func (r *rig) has(variable, want string) {
	r.t.Helper()
	if got, err := r.agent.Get(variable); err != nil || got.Exact() != want {
		r.t.Errorf("%s is %s (%v), want %s", variable, got, err, want)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("%q is not in the error: %v", part, err)
		}
	}
}

// loadError returns the error of loading the tree "main" for a Probe.
func loadError(t *testing.T, outline string) error {
	t.Helper()
	_, err := libraryOf(t, probeMeta(t), outline).NewWorld(runtime.Options{}).SpawnStub("", "main")
	return err
}
