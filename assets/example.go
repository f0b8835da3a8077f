package assets

import (
	"embed"
	"io/fs"
)

//go:embed example
var example embed.FS

// Example returns the files of the example workspace: the people and beasts of a castle.
func Example() fs.FS {
	files, _ := fs.Sub(example, "example") // fails only for a malformed name
	return files
}
