package prefs

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
)

// Whatever the file holds, the editor gets a usable scale, and can save unless the file is a newer version's.
func FuzzPreferences(f *testing.F) {
	f.Add([]byte(`{"version":1,"theme":"light","language":"zh-Hans","scale":1.5,"recent":[{"path":"a","name":"A","layout":{"width":9,"height":9,` +
		`"splits":{"left":0.2},"tabs":[{"kind":"tree","name":"t","active":true,"view":{"x":1,"y":2,"zoom":1}}]},` +
		`"breakpoints":[{"id":1,"tree":"t","node":2}],"game":{"address":"a","token":"t"}}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		desktest.NewUser(t)
		file, err := Path(fileName)
		desktest.Check(t, err)
		desktest.Check(t, os.MkdirAll(filepath.Dir(file), 0o700))
		desktest.Check(t, os.WriteFile(file, data, 0o600))
		p, loadErr := Load()
		if p.Scale != 0 && (p.Scale < minScale || p.Scale > maxScale) {
			t.Errorf("the scale is %v", p.Scale)
		}
		if err := Update(func(p *Preferences) { p.Visit("b", "B") }); err != nil {
			if kept, _ := os.ReadFile(file); loadErr == nil || string(kept) != string(data) {
				t.Fatal(err)
			}
		} else if p, err = Load(); err != nil || p.Recent[0].Name != "B" || len(p.Recent) > maxRecent {
			t.Errorf("got %+v, %v", p, err)
		}
	})
}
