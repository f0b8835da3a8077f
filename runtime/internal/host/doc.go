// Package host is where the values of a running tree live: in the fields of a
// game's structs, or in blocks of memory that the runtime lays out itself.
//
// A [Shape] says how a type of the meta lies in memory, and a [Cell] is one such
// value at an address. Cells of different shapes copy and compare without
// boxing, so a tree's int can be a game's int64, and its list any Go slice. A
// [Class] finds each property and method of an agent type on a Go struct, or
// stands in for the struct if there is none. Reflection does its work when a
// class is made; a tick uses offsets and direct calls.
package host
