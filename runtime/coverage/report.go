package coverage

import (
	"fmt"
	"math"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/internal/outline"
)

// Count says how many of the things to try have been tried. A node, a service
// and a transition are one each; a condition is two, one for each way.
type Count struct {
	Reached int `json:"reached"`
	Total   int `json:"total"`
}

// Percent is 100 if there is nothing to try.
func (c Count) Percent() float64 {
	if c.Total == 0 {
		return 100
	}
	return 100 * float64(c.Reached) / float64(c.Total)
}

// String rounds down, so that 100% leaves nothing out.
func (c Count) String() string {
	return fmt.Sprintf("%v%% (%d of %d)", math.Floor(c.Percent()*10)/10, c.Reached, c.Total)
}

// Report is the coverage of some trees.
type Report struct {
	Count
	Trees []Tree
}

// Reaches reports whether the coverage is known to be at least a percentage, which it is not while a tree cannot be read.
func (r Report) Reaches(percent float64) bool {
	return percent <= 0 || r.Percent() >= percent && !slices.ContainsFunc(r.Trees, func(t Tree) bool { return t.Err != nil })
}

// Tree is the coverage of one.
type Tree struct {
	Name string
	Count
	// Gaps are in the order of the tree's file, and at most one for each node.
	Gaps []Gap
	// Err says why the tree cannot be read. It then counts for nothing.
	Err error
}

// Gap is something that no run has tried.
type Gap struct {
	Place runtime.Place
	// Title is the designer's name for the node, or else its phrase.
	Title string
	Kind  Kind
}

// Kind says what is missing.
type Kind string

// The kinds of gap.
const (
	NeverEntered Kind = "never-entered"
	NeverTested  Kind = "never-tested"
	NeverTrue    Kind = "never-true"
	NeverFalse   Kind = "never-false"
	NeverTaken   Kind = "never-taken"
)

// Phrase words the kind.
func (k Kind) Phrase() diag.Text {
	switch k {
	case NeverTested:
		return diag.Say("never tested")
	case NeverTrue:
		return diag.Say("never true")
	case NeverFalse:
		return diag.Say("never false")
	case NeverTaken:
		return diag.Say("never taken")
	}
	return diag.Say("never entered")
}

// Report measures trees, whether or not a run has reached them. names gives the designer's name for a node, and may be nil.
func (s *Set) Report(library *runtime.Library, trees []string, names func(tree string, node int) string) (r Report) {
	for _, name := range trees {
		t := Tree{Name: name}
		if listed, err := outline.Of(library, name, names); err != nil {
			t.Err = err
		} else {
			t.measure(listed, s.in(name))
		}
		r.Trees, r.Reached, r.Total = append(r.Trees, t), r.Reached+t.Reached, r.Total+t.Total
	}
	return r
}

func (t *Tree) measure(listed *outline.Tree, nodes map[int]seen) {
	for _, n := range listed.Nodes {
		count, missing := judge(n, nodes[n.Place.Node])
		if t.Reached, t.Total = t.Reached+count.Reached, t.Total+count.Total; count.Reached < count.Total {
			t.Gaps = append(t.Gaps, Gap{n.Place, n.Title(), missing})
		}
	}
}

// judge also says what is missing, should anything be.
func judge(n *outline.Node, what seen) (Count, Kind) {
	switch class := n.Class; {
	case class.Family == meta.Transitions:
		return Count{what.count(taken), 1}, NeverTaken
	case n.Compares():
		return bothWays(what.count(testedTrue), what.count(testedFalse))
	case n.Inert, n.Place.Node < 0, class.IsAttachment() && class.Family != meta.Services:
		return Count{}, ""
	case class.Family == meta.Conditions && class.Name != "True" && class.Name != "False":
		return bothWays(what.count(held|testedTrue), what.count(failed|testedFalse))
	}
	return Count{what.count(entered), 1}, NeverEntered
}

func (s seen) count(wanted seen) int { return int(min(s&wanted, 1)) }

func bothWays(whenTrue, whenFalse int) (Count, Kind) {
	switch count := (Count{whenTrue + whenFalse, 2}); {
	case count.Reached == 0:
		return count, NeverTested
	case whenTrue == 0:
		return count, NeverTrue
	default:
		return count, NeverFalse
	}
}
