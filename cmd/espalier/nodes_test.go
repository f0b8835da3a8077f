package main

import (
	"path/filepath"
	"testing"
)

func TestNodesOfAWorkspace(t *testing.T) {
	dir := newExample(t)
	replaceIn(t, filepath.Join(dir, "behaviors", "behaviac_meta", "castle.meta.xml"), "</meta>", `<nodes>
		<node Name="Shoot" Kind="Action" Agent="Guard" Desc="Looses arrows." IsPlaceholder="true"><Param Name="shots" Type="int" RangeMin="1" /></node>
	</nodes></meta>`)
	cli(t, "nodes", dir).expect(t, statusFine, "Custom.Shoot            Shoot (placeholder): Looses arrows.\nGame tasks", "")
	cli(t, "nodes", dir, "shoot").expect(t, statusFine, "int, at least 1; default const int 1", "")
	var entries []classEntry
	if cli(t, "nodes", dir, "Shoot", "Wait", "--json").decode(t, &entries); len(entries) != 2 || entries[0].Agent != "Guard" {
		t.Errorf("got %+v", entries)
	}
	cli(t, "nodes", dir, "Fly").expect(t, statusCannotRun, "", "no node class Fly")
	cli(t, "nodes", filepath.Join(dir, "gone")).expect(t, statusCannotRun, "", "does not exist")
}
