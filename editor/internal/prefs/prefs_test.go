package prefs

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/meta/atomicfile"
)

func userWith(t *testing.T, content string) (file string) {
	t.Helper()
	desktest.NewUser(t)
	file, err := Path(fileName)
	desktest.Check(t, err)
	desktest.Check(t, atomicfile.Write(file, []byte(content)))
	return file
}

func lighten(p *Preferences) { p.Theme = Light }

func TestAChangeKeepsTheRestAndGivesAVersion(t *testing.T) {
	userWith(t, `{"language": "zh-Hans", "scale": 90}`)
	desktest.Check(t, Update(lighten))
	if p, err := Load(); err != nil || p.Theme != Light || p.Language != "zh-Hans" || p.Scale != maxScale || p.Version != version {
		t.Errorf("got %+v, %v", p, err)
	}
}

func TestFilesThatCannotBeReadAreNotLost(t *testing.T) {
	const newer, broken = `{"version": 2, "theme": {"name": "sepia"}}`, `{"theme": `
	file := userWith(t, newer)
	if err := Update(lighten); err == nil {
		t.Error("a newer file was taken")
	}
	if held, _ := os.ReadFile(file); string(held) != newer {
		t.Errorf("it now holds %s", held)
	}
	file = userWith(t, broken)
	if _, err := Load(); err == nil {
		t.Error("the damage is not reported")
	}
	desktest.Check(t, Update(lighten))
	if held, _ := os.ReadFile(file + ".damaged"); string(held) != broken {
		t.Errorf("the copy holds %s", held)
	}
}

func TestAVisitComesFirstAndKeepsItsLayout(t *testing.T) {
	var p Preferences
	path := func(i int) string { return filepath.Join(os.TempDir(), fmt.Sprint(i)) }
	for i := range 2 * maxRecent {
		p.Visit(path(i), "").Layout = &Layout{Width: float32(i)}
	}
	p.Visit(path(30), "again")
	if first := p.Recent[0]; len(p.Recent) != maxRecent || first.Name != "again" || first.Layout.Width != 30 || p.Recent[1].Path != path(39) {
		t.Errorf("got %+v", p.Recent)
	}
}
