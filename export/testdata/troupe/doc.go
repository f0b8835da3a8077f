// Package troupe is a game with which to tell two forms of the same trees apart.
//
// Its agents (actor.go, nodes.go) have every sort of member that can be bound, and
// answer by seeded dice (dice.go). Its trees are drawn from the catalog (trees.go, shapes.go,
// fields.go, operands.go). A stage (stage.go) plays one of them through seeded
// inputs and interruptions, and [Compare] expects two stages to see the same.
package troupe
