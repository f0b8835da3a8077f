//go:build e2e

package e2e

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestStubsAreSetAskedAndSaved(t *testing.T) {
	u, dir := startExample(t)
	u.click("Stubs")
	u.click("Move to")
	u.click("Timed")
	u.write("Sometimes")
	u.press("Return")
	u.see("*Sometimes*")
	u.press("ctrl+a")
	u.write("Failure")
	u.press("Return")
	u.see("Running for 1000 ms, then Failure")

	u.click("Sees intruder")
	u.click("Ask me")
	u.click("OK")
	u.click("Starting value…")
	u.choose("stamina")
	u.write("64")
	u.press("Return")
	u.see("starts at 64")

	u.press("F5")
	u.see("What does Sees intruder() give?")
	u.click("false")
	u.see("guard · tick 1 ·*")
	u.see("64")
	u.click("Always")
	u.click("false")
	u.seeNo("What does*")
	u.see("failure:Move to Gate")

	if saved := read(t, filepath.Join(dir, "castle.preview.json")); !strings.Contains(saved, `"ms": 1000`) || !strings.Contains(saved, `"mode": "fixed"`) {
		t.Errorf("the set-up is %s", saved)
	}
}
