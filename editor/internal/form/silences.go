package form

import (
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/export/graph"
)

// silenceRows shows what is silenced on the node, even if there is no such warning any more.
func (it *item) silenceRows() (rows []Row) {
	for _, code := range it.node.Silences() {
		rows = append(rows, Row{Key: "silenced " + code, Kind: Link, Icon: "warning", Tone: graph.Teal, Text: tr.T("Warn of %s again", code), Follow: func() {
			it.desk.Report(it.doc.Unsilence(it.node, code))
		}})
	}
	return rows
}
