package runtime_test

import (
	"fmt"
	"log"
	"testing/fstest"
	"time"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
)

// alarm returns the export of a tree that waits a second and then logs a word.
func alarm(word string) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte(`
		<behavior name="alarm" agenttype="behaviac::Agent" version="5">
		  <node class="Sequence" id="0">
		    <node class="Wait" id="1"><property Time="const float 1000"/></node>
		    <node class="Action" id="2">
		      <property Method='Self.behaviac::Agent::LogMessage("` + word + `")'/>
		      <property ResultOption="BT_SUCCESS"/>
		    </node>
		  </node>
		</behavior>`)}
}

func alarmWorld(exports fstest.MapFS) (*runtime.Library, *runtime.World) {
	library, err := runtime.NewLibrary(meta.New(), runtime.Files(exports))
	if err != nil {
		log.Fatal(err)
	}
	var world *runtime.World
	world = library.NewWorld(runtime.Options{Log: func(_ *runtime.Agent, text string) { fmt.Println(text, "at", world.Now()) }})
	if _, err := world.SpawnStub("", "alarm"); err != nil {
		log.Fatal(err)
	}
	return library, world
}

func playHalfSeconds(world *runtime.World, frames int) {
	for range frames {
		world.Advance(500 * time.Millisecond)
		if err := world.Tick(); err != nil {
			log.Fatal(err)
		}
	}
}

func ExampleLibrary_Reload() {
	exports := fstest.MapFS{"alarm.xml": alarm("ring")}
	library, world := alarmWorld(exports)
	playHalfSeconds(world, 2)

	exports["alarm.xml"] = alarm("buzz")
	changes, err := library.Reload()
	fmt.Println(changes.Trees, err)
	playHalfSeconds(world, 1) // the wait goes on where it was
	// Output:
	// [alarm] <nil>
	// buzz at 1.5s
}

func ExampleWorld_Snapshot() {
	_, world := alarmWorld(fstest.MapFS{"alarm.xml": alarm("ring")})
	playHalfSeconds(world, 2)
	snapshot, err := world.Snapshot(runtime.SnapshotOptions{})
	if err != nil {
		log.Fatal(err)
	}
	playHalfSeconds(world, 1)

	if err := world.Restore(snapshot, runtime.RestoreOptions{}); err != nil {
		log.Fatal(err)
	}
	playHalfSeconds(world, 1)
	// Output:
	// ring at 1.5s
	// ring at 1.5s
}
