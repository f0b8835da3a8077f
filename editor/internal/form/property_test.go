package form

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/meta"
)

// A monkey works whatever the forms offer. Being refused is fine.
type monkey struct{ *rand.Rand }

func anyOf[T any](m monkey, list []T) T { return list[m.IntN(len(list))] }

func (m monkey) word() string {
	return anyOf(m, []string{"", "a", "b", "c", "Cat", "lives", "Calm", "ai::Pet", "3", "-2", "0.5", "true", "猫", `"`})
}

func (m monkey) choose(options []Option) {
	if len(options) == 0 {
		return
	}
	if option := anyOf(m, options); option.Create != nil {
		option.Create(m.word())
	} else {
		_ = option.Choose()
	}
}

func (m monkey) press(buttons []Button) {
	if len(buttons) == 0 {
		return
	}
	if button := anyOf(m, buttons); button.Options != nil {
		m.choose(button.Options())
	} else {
		_ = button.Do()
	}
}

func (m monkey) work(rows []Row) {
	if len(rows) == 0 {
		return
	}
	switch row := anyOf(m, rows); {
	case row.Options != nil && m.IntN(3) > 0:
		m.choose(row.Options())
	case row.Set != nil:
		_ = row.Set(m.word())
	default:
		m.press(row.Buttons)
	}
}

func (m monkey) browse(d *desk.Desk) {
	if d.OpenTypes(); len(Shelves(d)) == 0 || m.IntN(8) == 0 {
		m.choose(NewOptions(d))
		return
	}
	d.Show(anyOf(m, Shelves(d)).Declaration)
	if table := SheetTable(d, ""); m.IntN(4) == 0 {
		m.press(table.Adds)
	} else {
		d.SelectMember(anyOf(m, append(table.Lines, Line{})).Declaration)
	}
	m.work(SheetRows(d))
}

func TestWhateverTheFormsDoLeavesASoundMetaAndIsUndone(t *testing.T) {
	for seed := range uint64(8) {
		m, d := monkey{rand.New(rand.NewPCG(seed, 0))}, desktest.New(t)
		w, doc := d.Workspace(), d.Active()
		d.OnQuestion = func(q desk.Question) {
			if q.Do != nil {
				_ = q.Do(q.Name, m.IntN(max(1, len(q.Choices))))
			}
		}
		top := desktest.Add(t, desktest.Add(t, doc.Root(), "Task"), "Sequence")
		for _, class := range []string{"Action", "Assignment", "Condition", "Custom.Pounce"} {
			desktest.Add(t, top, class)
		}
		desktest.Check(t, doc.Save())
		types, tree := w.Meta().Bytes(), doc.Bytes()

		for range 150 {
			if m.IntN(2) == 0 {
				m.browse(d)
			} else {
				d.Open(doc)
				m.work(Rows(d, anyOf(m, slices.Collect(doc.Root().All()))))
			}
		}
		if again, err := meta.Parse("", w.Meta().Bytes()); err != nil || again.Link().HasErrors() {
			t.Fatalf("seed %d: the meta is broken: %v", seed, err)
		}
		for len(d.Unsaved()) > 0 {
			if (!doc.Modified() || doc.Undo() != nil) && (!d.Types().Modified() || d.Types().Undo() != nil) {
				t.Fatalf("seed %d: neither file can be undone", seed)
			}
		}
		if !bytes.Equal(w.Meta().Bytes(), types) || !bytes.Equal(doc.Bytes(), tree) {
			t.Errorf("seed %d: undo does not restore the files", seed)
		}
	}
}
