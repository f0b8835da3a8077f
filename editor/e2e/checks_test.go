//go:build e2e

package e2e

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestProblemsAreExplainedFixedAndSilenced(t *testing.T) {
	u, dir := startExample(t)
	gatekeeper, boss := filepath.Join(dir, "behaviors", "gatekeeper.xml"), filepath.Join(dir, "behaviors", "boss", "boss.xml")
	sound := read(t, gatekeeper)
	put(t, gatekeeper, strings.Replace(sound, "Guard::CloseGate", "Sentinel::CloseGate", 1))
	u.see("Problems (1)")
	u.click("Explain")
	u.see("stale-operand")
	u.click("OK")
	u.click("Fix")
	u.see("Problems (0)")
	u.press("ctrl+z")
	u.click("Fix")
	u.press("ctrl+s")
	u.until("the fix is saved", func() bool { return read(t, gatekeeper) == sound })

	u.click("Silenced (1)")
	u.click("Warn Again")
	u.see("Problems (1)")
	u.press("ctrl+s")
	u.until("the silence is gone from the file", func() bool { return !strings.Contains(read(t, boss), "Silenced") })
	u.click("Silence")
	u.see("Problems (0)")
	u.see("Warn of dead-end again")
}
