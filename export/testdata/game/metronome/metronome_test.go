package metronome

import (
	"fmt"
	"os"
	"testing"
	"time"

	"example.com/game/metronome/agents"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/runtime/gen"
	"github.com/espalier-bt/espalier/testdata/metronome"
)

func TestEveryFormKeepsTheBeat(t *testing.T) {
	generated, err := agents.Open(nil, agents.Bindings()...)
	if err == nil {
		err = gen.Verify(generated, agents.TreeNames()...)
	}
	if err != nil {
		t.Fatal(err)
	}
	keepsTheBeat(t, "generated", generated)
	for _, format := range exported.Formats() {
		loaded, err := runtime.NewLibrary(generated.Meta(), runtime.Files(os.DirFS("exported"), format), agents.Bindings()...)
		if err != nil {
			t.Fatal(err)
		}
		keepsTheBeat(t, string(format), loaded)
	}
}

func keepsTheBeat(t *testing.T, form string, library *runtime.Library) {
	world, drummer := library.NewWorld(runtime.Options{}), agents.NewDrummer()
	_, err := world.Spawn(drummer, "main")
	var beats []int32
	for err == nil && len(beats) < metronome.Ticks {
		world.Advance(100 * time.Millisecond)
		err = world.Tick()
		beats = append(beats, drummer.Beats)
	}
	if fmt.Sprint(beats) != metronome.Beats || err != nil {
		t.Errorf("%s: got %v and the error %v, want %s", form, beats, err, metronome.Beats)
	}
}
