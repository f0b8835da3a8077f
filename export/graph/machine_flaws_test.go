package graph

import "fmt"

// Flaws lists what makes a machine hard to read, for the tests of this package and of real files.
func (s *Scene) Flaws() (flaws []string) {
	for i, a := range s.Arrows {
		name := fmt.Sprintf("#%d %q", a.Transition.ID, a.text)
		if s.covered(a.Label) != 1 {
			flaws = append(flaws, name+": its label touches a card or another label")
		}
		for _, b := range s.Boxes {
			if a.trail.crosses(b.Rect) {
				flaws = append(flaws, name+" runs through "+b.Card.Title)
			}
		}
		for _, other := range s.Arrows[:i] {
			if a.trail.shadows(&other.trail) {
				flaws = append(flaws, name+" runs along "+other.text)
			}
		}
	}
	return flaws
}
