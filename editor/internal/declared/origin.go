package declared

import "github.com/espalier-bt/espalier/meta"

// An Origin says who stands behind a declaration.
type Origin uint8

// The origins.
const (
	Designed    Origin = iota // made in the editor
	FromGame                  // the game's code has it
	Placeholder               // the game's code must have it, and does not yet
)

// OriginOf tells where a declaration comes from. owner is nil at the top.
func OriginOf(d, owner Declaration) Origin {
	inGame := d.Info().Go != meta.GoBinding{}
	switch d := d.(type) {
	case *meta.Agent:
		inGame = inGame || d.Implemented || !d.Customized
	case *meta.Enum:
		inGame = inGame || d.Implemented || !d.Customized
	case *meta.Struct:
		inGame = inGame || d.Implemented || !d.Customized
	case *meta.Node:
		if inGame = true; d.Placeholder {
			return Placeholder
		}
	case *meta.Method:
		if inGame = !d.Task; d.Placeholder && !d.Task {
			return Placeholder
		}
	case *meta.Member:
		inGame = inGame || !d.Custom && OriginOf(owner, nil) == FromGame
	case *meta.Item, *meta.Param:
		inGame = inGame || OriginOf(owner, nil) == FromGame
	}
	if inGame {
		return FromGame
	}
	return Designed
}
