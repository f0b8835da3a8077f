package workspace

import (
	"cmp"
	"math"
	"strconv"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

const (
	nameField = "Name"
	// stateSpacing is how far to the right of the others a state goes that is given no position.
	stateSpacing = 260
)

// AddState adds a state to a machine, under a name of its own, and returns it.
// The first state becomes the start.
func (d *Document) AddState(class *meta.Class, x, y float64) (*Node, error) {
	landing, err := d.PlaceNew(class, Place{Target: d.root})
	if err != nil {
		return nil, err
	}
	if landing.Connector != States {
		return nil, diag.Say("%s is not a state", diag.Term(class.Title))
	}
	n := d.newNode(class)
	if class.Field(nameField) != nil {
		n.fields = n.fields.with(nameField, d.freeStateName())
	}
	err = d.do(diag.Say("Add %s", diag.Term(class.Title)), func() error { return d.attachState(n, landing, x, y) })
	if err != nil {
		return nil, err
	}
	return n, nil
}

func (d *Document) attachState(n *Node, landing Landing, x, y float64) error {
	err := d.attach(n, landing)
	if err == nil {
		err = d.SetPosition(n, x, y)
	}
	if err == nil && len(d.States()) == 1 {
		err = d.SetStart(n)
	}
	return err
}

func (d *Document) freeStateName() string {
	taken := map[string]bool{}
	for _, state := range d.States() {
		taken[state.written().Text(nameField)] = true
	}
	for i := len(d.States()) + 1; ; i++ {
		if name := "State" + strconv.Itoa(i); !taken[name] {
			return name
		}
	}
}

func (d *Document) freeSpot() (x, y float64) {
	x, y = d.root.Position()
	for _, state := range d.States() {
		if stateX, stateY := state.Position(); stateX > x {
			x, y = stateX, stateY
		}
	}
	return x + stateSpacing, y
}

// SetPosition moves a state, or the root of a machine, on the canvas.
func (d *Document) SetPosition(n *Node, x, y float64) error {
	return d.do(diag.Say("Move state"), func() error {
		if !n.IsState() && (n != d.root || !d.machine) {
			return diag.Say("%s is not a state", diag.Term(n.class.Title))
		}
		if !(math.Abs(x) < math.MaxFloat32 && math.Abs(y) < math.MaxFloat32) {
			return diag.Say("the position is out of range")
		}
		if oldX, oldY := n.Position(); oldX == x && oldY == y {
			return nil
		}
		position := &d.rootPosition
		if n == d.root {
			remember(d, &d.documentState)
		} else if err := d.override(n); err != nil {
			return err
		} else {
			position = &n.fields
		}
		*position = position.with(xField, meta.FloatValue(meta.Float, x).String()).with(yField, meta.FloatValue(meta.Float, y).String())
		return nil
	}, n)
}

// SetStart makes a state the one in which the machine starts.
func (d *Document) SetStart(state *Node) error {
	return d.do(diag.Say("Set start state"), func() error {
		if d.Start() == nil {
			if err := d.hang(d.newNode(startClass), d.root, 0); err != nil {
				return err
			}
		}
		return d.SetTarget(d.Start(), state)
	}, state)
}

// Connect adds a transition between two states and returns it. A nil class
// means the usual one for the state that it leaves.
func (d *Document) Connect(from, to *Node, class *meta.Class) (transition *Node, err error) {
	err = d.do(diag.Say("Add transition"), func() error {
		if class = cmp.Or(class, usualTransition(from)); class == nil {
			return diag.Say("%s is not a state", diag.Term(from.class.Title))
		}
		if transition, err = d.Attach(from, class); err != nil {
			return err
		}
		if from.class == subtreeStateClass && class.Field(transitionPhaseField) != nil {
			transition.fields = transition.fields.with(transitionPhaseField, "ETP_Exit")
		}
		return d.SetTarget(transition, to)
	}, from, to)
	if err != nil {
		return nil, err
	}
	return transition, nil
}

// SetTarget points a transition at a state.
func (d *Document) SetTarget(transition, state *Node) error {
	return d.do(diag.Say("Redirect transition"), func() error {
		if !state.IsState() {
			return diag.Say("%s is not a state", diag.Term(state.class.Title))
		}
		return d.setField(transition, targetField, strconv.Itoa(state.id))
	}, transition, state)
}

// transitionsTo lists those into some states that are about to go. It leaves the start pointing nowhere if it pointed there.
func (d *Document) transitionsTo(states map[*Node]bool) (transitions []*Node, err error) {
	if len(states) == 0 {
		return nil, nil
	}
	for a := range d.root.All() {
		switch {
		case !a.IsAttachment() || !states[a.Target()]:
		case a.class == startClass:
			err = cmp.Or(err, d.setField(a, targetField, meta.NoState))
		default:
			transitions = append(transitions, a)
		}
	}
	return transitions, err
}
