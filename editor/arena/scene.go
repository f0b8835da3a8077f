package arena

import "slices"

// An Errand is one of the things that a tree has an agent's body do.
type Errand uint8

// The errands. An agent can be busy with one of each at once.
const (
	Moving Errand = iota
	Turning
	Animating
	Working // a Custom Task
	errands
)

// An Activity is an errand under way.
type Activity struct {
	// Name is that of the animation, the task, or the thing at the goal if there is one.
	Name string
	Goal Point
	// Progress is the share of an animation or task that is over.
	Progress float32
	Ticks    int32
	Busy     bool
	// Last is the tick in which it last went on, so that two nodes cannot make it twice as fast.
	Last int64
}

// A Body is a thing at one moment.
type Body struct {
	Thing *Thing `json:"-"`
	Pose
	// ID is the id of an agent that is running, or 0.
	ID    uint64
	Doing [errands]Activity
	// Running is the node that an agent is in.
	Running Step
}

// A Step names a node. Its Tree is empty if there is none.
type Step struct {
	Tree string
	Node int
}

// A Scene is all the bodies at one moment, in the order of the set-up.
type Scene []Body

// Find returns the body of a name, or nil.
func (s Scene) Find(name string) *Body {
	return s.first(func(b Body) bool { return b.Thing.Name == name })
}

func (s Scene) first(fits func(Body) bool) *Body {
	if at := slices.IndexFunc(s, fits); at >= 0 {
		return &s[at]
	}
	return nil
}

// nearest returns the closest to a body of the others that fit, or nil.
func (s Scene) nearest(to *Body, fits func(*Body) bool) (found *Body) {
	for i := range s {
		if b := &s[i]; b.Thing != to.Thing && fits(b) && (found == nil || to.Distance(b.Point) < to.Distance(found.Point)) {
			found = b
		}
	}
	return found
}

// Scene returns the things where they start.
func (s Setup) Scene() Scene { return s.cast(nil) }

// cast returns the set-up's things, each as it is in another scene if it is there.
func (s Setup) cast(from Scene) Scene {
	scene := make(Scene, len(s))
	for i := range s {
		if scene[i].Pose = s[i].Pose; from.Find(s[i].Name) != nil {
			scene[i] = *from.Find(s[i].Name)
		}
		scene[i].Thing = &s[i]
	}
	return scene
}
