// Package assets holds what is embedded in the programs: fonts, icons,
// translations and the example workspace.
package assets
