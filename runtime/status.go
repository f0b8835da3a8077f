package runtime

import "strconv"

// Status is the result of a tick, or of a method that an Action calls.
type Status uint8

// The numbers are behaviac's. The zero Status is no result, and fails a node that is given it.
const (
	Success Status = iota + 1
	Failure
	Running
)

func (s Status) String() string {
	switch s {
	case Success:
		return "success"
	case Failure:
		return "failure"
	case Running:
		return "running"
	}
	return "Status(" + strconv.Itoa(int(s)) + ")"
}
