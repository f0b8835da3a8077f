package runlog

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/editor/debugger"
)

func isService(line debugger.Line) bool {
	return line.Kind == debugger.Called && strings.HasPrefix(line.Event.Left, `Serve("`)
}

// latest returns the lines to show, the latest first. A service has one line for as long as its answer stays the same.
func latest(log []debugger.Line) (lines []debugger.Line) {
	for _, line := range slices.Backward(log) {
		if next := nextCall(lines, line); next >= 0 && lines[next].Event == line.Event {
			line.Until = lines[next].Until
			lines = slices.Delete(lines, next, next+1)
		} else if len(lines) == maxLines {
			break
		}
		lines = append(lines, line)
	}
	return lines
}

// nextCall finds a service's following call among the later lines, or returns -1.
func nextCall(later []debugger.Line, line debugger.Line) int {
	for i := len(later) - 1; i >= 0 && isService(line); i-- {
		if later[i].Event.Left == line.Event.Left && later[i].Event.Place == line.Event.Place {
			return i
		}
	}
	return -1
}
