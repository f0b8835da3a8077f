package compile

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/runtime/internal/engine"
)

// statusType stands for gen.Status, which is only spelt if it is used.
const statusType = "status"

// slot returns a field of the state struct, which the engine finds by its name.
func (w *writer) slot(kind string, number int, goType string) string {
	name := kind + strconv.Itoa(number)
	w.slots[name] = goType
	return "s." + name
}

func (w *writer) state(n *node) string { return w.slot(engine.StateField, n.Index, statusType) }

func (w *writer) position(n *node) string { return w.slot(engine.PositionField, n.Index, "uint16") }

func (w *writer) bookmark(n *node) string { return w.slot(engine.BookmarkField, n.Index, "uint16") }

func (w *writer) passes(n *node) string { return w.slot(engine.PassesField, n.Index, "int64") }

// stateStruct puts the widest fields first, so that there is no padding.
func (w *writer) stateStruct() string {
	if len(w.usedSlots) == 0 {
		return ""
	}
	slices.SortFunc(w.usedSlots, func(a, b string) int {
		const digits = "0123456789"
		return cmp.Or(cmp.Compare(width(w.slots[b]), width(w.slots[a])),
			cmp.Compare(strings.TrimRight(a, digits), strings.TrimRight(b, digits)), cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
	})
	var b strings.Builder
	fmt.Fprintf(&b, "// %sState is what an agent keeps between ticks. Its numbers, like those of labels, count nodes or locals in order.\ntype %[1]sState struct {\n", w.Name)
	for _, name := range slices.Compact(w.usedSlots) {
		goType, remark := w.slots[name], ""
		if goType == statusType {
			goType = w.gen("Status")
		}
		if number, isLocal := strings.CutPrefix(name, engine.LocalField); isLocal {
			i, _ := strconv.Atoi(number) // slot has written it
			remark = " // " + commentText(w.outline.Locals[i].Name)
		}
		fmt.Fprintf(&b, "%s %s%s\n", name, goType, remark)
	}
	return b.String() + "}\n\n"
}

func width(goType string) int {
	if goType == "string" {
		return 128
	}
	return max(basics[goType].Bits(), 8)
}
