//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/workspace"
)

func TestExportAsksAboutPlaceholders(t *testing.T) {
	w, err := workspace.CreateFrom(t.TempDir(), assets.Example())
	if err != nil {
		t.Fatal(err)
	}
	for path, edit := range map[string][2]string{
		w.MetaPath(): {`Name="Search"`, `Name="Search" IsPlaceholder="true"`},
		w.Path():     {"<export>", "<export><go><isexported>True</isexported></go>"},
	} {
		if err := os.WriteFile(path, []byte(strings.Replace(read(t, path), edit[0], edit[1], 1)), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	expectExported := func(want string) {
		t.Helper()
		files, _ := filepath.Glob(filepath.Join(w.ExportDir(), "*.xml"))
		if got := strings.ReplaceAll(strings.Join(files, " "), w.ExportDir()+"/", ""); got != want {
			t.Fatalf("the export folder holds %q, want %q", got, want)
		}
	}
	u := newScreen(t, laptop, "en_US").launch(w.Path())
	u.see("card:guard")

	u.press("ctrl+e")
	u.see("*does not have these yet: Guard::Search*")
	u.press("Escape")
	expectExported("")

	u.press("ctrl+e")
	u.click("Export the Others")
	u.see("Left out because of placeholders: guard, investigate*")
	expectExported("gatekeeper.xml")

	u.press("ctrl+e")
	u.click("Export Anyway")
	u.see("Exported 16 trees*")
	expectExported("gatekeeper.xml guard.xml investigate.xml")
	read(t, filepath.Join(w.Dir(), "agents", "guard_agent.go"))
}
