package main

import (
	"path/filepath"
	"testing"
)

func TestExportWarnsOfAnOlderFileThatAGameWouldPrefer(t *testing.T) {
	dir := newExample(t)
	cli(t, "export", dir).expect(t, statusFine, "Exported", "")
	cli(t, "export", dir, "--format", "bson").expect(t, statusFine, "Exported", "")

	replaceIn(t, filepath.Join(dir, "behaviors", "guard.xml"), "const float 800", "const float 900")
	const warning = ": warning: a game loads this older export in place of the new "
	old := filepath.Join(dir, "exported", "guard")
	cli(t, "export", dir, "--format", "behaviac-bson").expect(t, statusFine, "Exported", old+".bson"+warning+"guard.bson.bytes")
	cli(t, "export", dir, "--format", "bson").expect(t, statusFine, "Exported", old+".xml"+warning+"guard.bson")
	cli(t, "export", dir, "--format", "xml").expect(t, statusFine, "Exported", "")
}
