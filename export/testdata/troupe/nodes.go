package troupe

import "github.com/espalier-bt/espalier/runtime"

// cast is what nodes need of an agent of either type.
type cast interface{ actor() *Actor }

func (a *Actor) actor() *Actor { return a }

// walk is a life cycle, as a method and as a node.
type walk struct {
	Pace  float32
	Steps int32 `espalier:",ref"`
}

func (w *walk) Ready(c cast, _ runtime.Node) bool {
	return answer[int8](c.actor(), "walk.Ready", *w) != 0
}
func (w *walk) Enter(c cast, _ runtime.Node) { c.actor().called("walk.Enter", *w) }

func (w *walk) Execute(c cast, node runtime.Node) runtime.Status {
	w.Steps++
	return answer[runtime.Status](c.actor(), "walk.Execute", *w, node.Now(), node.Random())
}

func (w *walk) Exit(c cast, _ runtime.Node, result runtime.Status, aborted bool) {
	c.actor().called("walk.Exit", result, aborted)
}

type notice struct{ Range int32 }

func (n *notice) Test(c cast, _ runtime.Node) bool { return answer[bool](c.actor(), "notice", n.Range) }

// fickle ticks its child, or aborts it.
type fickle struct{}

func (*fickle) Execute(c cast, node runtime.Node) runtime.Status {
	if answer[int8](c.actor(), "fickle", node.IsRunning(0)) != 0 {
		return node.Tick(0)
	}
	node.Abort(0)
	return runtime.Running
}

func (*fickle) Exit(c cast, _ runtime.Node, result runtime.Status, aborted bool) {
	c.actor().called("fickle.Exit", result, aborted)
}

// chorus ticks every child, and may finish while some of them run.
type chorus struct{}

func (*chorus) Execute(c cast, node runtime.Node) runtime.Status {
	results := make([]runtime.Status, node.Children())
	for i := range results {
		results[i] = node.Tick(i)
	}
	return answer[runtime.Status](c.actor(), "chorus", results)
}

type whim struct{}

func (*whim) Choose(c cast, node runtime.Node) int {
	return int(answer[uint8](c.actor(), "whim"))%(node.Children()+1) - 1
}
