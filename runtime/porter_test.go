package runtime_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
)

// porter is the game's agent in the tests of snapshots and reloads.
type porter struct {
	Strength int
	Partner  *porter
	Bag      []parcel
	mood     float64
	did      []string
	// onExit, if set, is called from each Exit of haul.
	onExit func(runtime.Node)
}

type parcel struct {
	Label  string
	sealed bool
}

func (p *porter) Mood() float64        { return p.mood }
func (p *porter) SetMood(mood float64) { p.mood = mood }
func (p *porter) Report(number int)    { p.note("report %d", number) }

func (p *porter) note(format string, args ...any) {
	p.did = append(p.did, fmt.Sprintf(format, args...))
}

func (p *porter) taken() string {
	did := strings.Join(p.did, ", ")
	p.did = nil
	return did
}

type cart struct{ name string }

// haul runs for Steps ticks, and has state of every sort.
type haul struct {
	Steps   int
	done    int
	since   time.Time
	route   [2]float32
	visited map[string]bool
	cart    *cart
}

func (h *haul) Enter(p *porter, _ runtime.Node) {
	*h = haul{Steps: h.Steps, since: time.Unix(7, 0).UTC(), route: [2]float32{1, 2.5}, visited: map[string]bool{"gate": true}}
	if p.Strength > 100 {
		h.cart = &cart{"big"}
	}
	p.note("enter %d", h.Steps)
}

func (h *haul) Execute(p *porter, _ runtime.Node) runtime.Status {
	if h.done++; h.done < h.Steps {
		p.note("step %d", h.done)
		return runtime.Running
	}
	p.note("done %d %v %v %v", h.since.Unix(), h.route, h.visited, h.cart)
	return runtime.Success
}

func (h *haul) Exit(p *porter, node runtime.Node, _ runtime.Status, aborted bool) {
	if p.note("exit %t", aborted); p.onExit != nil {
		p.onExit(node)
	}
}

// depot is an export folder that a test can rewrite, and a library of it.
type depot struct {
	t       *testing.T
	files   fstest.MapFS
	meta    *meta.Meta
	library *runtime.Library
}

func porterBinding() runtime.Binding {
	return runtime.Bind[porter]("Porter", runtime.Action[haul, *porter]("Haul"), runtime.Instance("Boss"), runtime.Task[struct{}]("OnCall"))
}

func newDepot(t *testing.T, outline string, custom ...*meta.Member) *depot {
	t.Helper()
	d := &depot{t: t, files: fstest.MapFS{}, meta: meta.New()}
	d.must(runtime.Declare(d.meta, porterBinding()))
	d.declare(custom...)
	d.export(outline)
	var err error
	d.library, err = runtime.Open(d.files, porterBinding())
	d.must(err)
	return d
}

func customProperty(name, spelling, initial string) *meta.Member {
	return &meta.Member{About: meta.About{Name: name}, Spelling: spelling, Default: initial, Custom: true, Public: true}
}

// declare adds properties before those that Porter has, so that the layout changes.
func (d *depot) declare(custom ...*meta.Member) {
	agent := d.meta.Agent("Porter")
	agent.Members = append(custom, agent.Members...)
	d.must(d.meta.Link().Err())
	d.files["meta/depot"+meta.ExportSuffix] = &fstest.MapFile{Data: d.meta.ExportBytes()}
}

func (d *depot) export(outline string) {
	for name, tree := range outlines(outline) {
		data, err := exported.XML.Encode(tree)
		d.must(err)
		d.files[name+".xml"] = &fstest.MapFile{Data: data}
	}
}

func (d *depot) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d *depot) spawn(world *runtime.World, p *porter) *runtime.Agent {
	d.t.Helper()
	agent, err := world.Spawn(p, "main")
	d.must(err)
	return agent
}

// frames makes one frame of 100 ms for each line, which says what the porter does in it.
func (d *depot) frames(world *runtime.World, p *porter, want ...string) {
	d.t.Helper()
	for i, line := range want {
		world.Advance(100 * time.Millisecond)
		d.must(world.Tick())
		if got := p.taken(); got != line {
			d.t.Fatalf("frame %d: got %q, want %q", i+1, got, line)
		}
	}
}

func (d *depot) has(agent *runtime.Agent, variable, want string) {
	d.t.Helper()
	if got, err := agent.Get(variable); err != nil || got.Exact() != want {
		d.t.Errorf("%s is %s (%v), want %s", variable, got, err, want)
	}
}

const hauled = "done 7 [1 2.5] map[gate:true] <nil>, exit false"
