package form

import (
	"slices"
	"strconv"

	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta/diag"
)

// machineRows has a state's mark as the start, and a transition's turn among those of its state.
func (it *item) machineRows() []Row {
	switch n := it.node; {
	case n.IsState():
		return []Row{{
			Key: "start", Kind: Toggle, Label: tr.T("Start state"), Text: strconv.FormatBool(it.doc.Start() != nil && it.doc.Start().Target() == n),
			Set: func(text string) error {
				if text != "true" {
					return diag.Say("a machine needs a start; make another state the start instead")
				}
				return it.doc.SetStart(n)
			},
		}}
	case n.IsTransition() && len(n.Parent().Transitions()) > 1:
		all := n.Parent().Transitions()
		row := Row{
			Key: "order", Label: tr.T("Order"), Help: tr.T("A state tries its transitions in this order, and takes the first that fires."),
			Text: strconv.Itoa(slices.Index(all, n)),
		}
		row.Set = func(text string) error {
			index, err := strconv.Atoi(text)
			if err != nil {
				return err
			}
			return it.doc.SetOrder(n, index)
		}
		choices := make([]choice, len(all))
		for i := range all {
			choices[i] = choice{Option{Text: tr.T("%d of %d", i+1, len(all))}, strconv.Itoa(i)}
		}
		pickFrom(&row, choices)
		return []Row{row}
	}
	return nil
}
