// Package version says which Espalier a program is.
package version

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// stamp is set by the linker in a release.
var stamp string

// String is what --version prints after the program's name.
func String() string {
	build, _ := debug.ReadBuildInfo()
	return fmt.Sprintf("%s, built with %s for %s/%s", number(stamp, build), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

// number falls back on what Go records: the module's version for go install, and the tag or
// commit for a build in a clone. With go run, or outside a clone, it records nothing.
func number(stamp string, build *debug.BuildInfo) string {
	switch {
	case stamp != "":
		return stamp
	case build == nil || build.Main.Version == "" || build.Main.Version == "(devel)":
		return "devel"
	}
	return build.Main.Version
}
