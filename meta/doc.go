// Package meta defines what a tree can say.
//
// A [Meta] declares a game's agent types, enums, structs and instances, and is
// read from and written to behaviac's designer meta file. The catalog
// ([Classes]) describes each kind of node once: palette, inspector, file
// formats, checks and help all derive from it. A [Scope] parses the text of a
// node's field into a typed [Operand], and [Settings] does so for a whole node.
package meta
