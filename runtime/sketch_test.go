package runtime_test

import "github.com/espalier-bt/espalier/testdata/sketch"

// Short names keep a test's tree on one line.

type (
	grove  = sketch.Grove
	script = map[string]string
)

const none, self, lower, both = sketch.None, sketch.Self, sketch.Lower, sketch.Both

var (
	outlines, sourceOf      = sketch.Outlines, sketch.Source
	class, sel, seq         = sketch.Class, sketch.Sel, sketch.Seq
	action, condition       = sketch.Action, sketch.Condition
	guard, sensing, seconds = sketch.Guard, sketch.Sensing, sketch.Seconds
	sentryMeta, newSentry   = sketch.Meta, sketch.NewSentry
)
