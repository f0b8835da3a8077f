package runtime_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime"
)

type Hound struct{}

func (*Hound) Bark(at string) { fmt.Println("barks at", at) }

func (*Hound) Doze() runtime.Status {
	fmt.Println("dozes")
	return runtime.Running
}

// houndLibrary has a tree that dozes until the key "stranger" is set.
func houndLibrary() *runtime.Library {
	binding := runtime.Bind[Hound]("Hound")
	m, err := meta.Parse("yard.meta.xml", []byte(`
		<meta><blackboards><blackboard Name="Senses"><key Name="stranger" Type="string"/></blackboard></blackboards></meta>`))
	if err == nil {
		err = runtime.Declare(m, binding)
	}
	if err != nil {
		log.Fatal(err)
	}
	library, err := runtime.NewLibrary(m, runtime.Files(fstest.MapFS{"watch.xml": {Data: []byte(`
		<behavior name="watch" agenttype="Hound" version="5">
		  <property TidyExits="true"/><property Blackboard="Senses"/>
		  <node class="Selector" id="0">
		    <node class="Action" id="1">
		      <property Method="Bark(string @Key.Senses::stranger)"/><property ResultOption="BT_SUCCESS"/>
		      <attachment class="BlackboardGuard" id="2">
		        <property Opl="string @Key.Senses::stranger"/><property ObserverAborts="LowerPriority"/>
		      </attachment>
		    </node>
		    <node class="Action" id="3"><property Method="Doze()"/></node>
		  </node>
		</behavior>`)}}), binding)
	if err != nil {
		log.Fatal(err)
	}
	return library
}

func ExampleNewKey() {
	library := houndLibrary()
	stranger, err := runtime.NewKey[string](library, "Senses", "stranger")
	if err != nil {
		log.Fatal(err)
	}
	world := library.NewWorld(runtime.Options{})
	hound, err := world.Spawn(&Hound{}, "watch")
	if err != nil {
		log.Fatal(err)
	}
	playHalfSeconds(world, 1)
	stranger.Set(hound, "the baker")
	playHalfSeconds(world, 1)
	// Output:
	// dozes
	// barks at the baker
}

func ExampleQueue_Push() {
	world := houndLibrary().NewWorld(runtime.Options{})
	hound, err := world.Spawn(&Hound{}, "")
	if err == nil {
		_, err = hound.Queue().Push("Doze", 0)
	}
	playHalfSeconds(world, 1)
	if err == nil {
		_, err = hound.Queue().Push("Bark", 1, "the moon") // a higher priority cuts the doze short
	}
	if err != nil {
		log.Fatal(err)
	}
	playHalfSeconds(world, 2)
	// Output:
	// dozes
	// barks at the moon
}
