package version

import (
	"runtime/debug"
	"testing"
)

func TestEachWayOfBuildingHasItsNumber(t *testing.T) {
	recorded := func(version string) *debug.BuildInfo { return &debug.BuildInfo{Main: debug.Module{Version: version}} }
	const commit = "v0.0.0-20260102030405-0123456789ab+dirty"
	for way, c := range map[string]struct {
		stamp string
		build *debug.BuildInfo
		want  string
	}{
		"make dist":  {"v1.2.0", recorded(commit), "v1.2.0"},
		"go install": {"", recorded("v1.1.0"), "v1.1.0"},
		"go build":   {"", recorded(commit), commit},
		"go run":     {"", recorded("(devel)"), "devel"},
		"no record":  {"", nil, "devel"},
	} {
		if got := number(c.stamp, c.build); got != c.want {
			t.Errorf("%s: got %q, want %q", way, got, c.want)
		}
	}
}
