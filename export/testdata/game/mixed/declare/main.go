// Command declare writes the game's types into the meta.
package main

import (
	"log"

	"example.com/game/mixed/agents"
	"example.com/game/mixed/engine"
	"github.com/espalier-bt/espalier/runtime"
)

func main() {
	if err := runtime.WriteMeta("mixed/behaviors/behaviac_meta/mixed.meta.xml", engine.Binding(agents.Support())); err != nil {
		log.Fatal(err)
	}
}
