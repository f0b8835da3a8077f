//go:build e2e

package e2e

import "testing"

func TestAPanelThatOpensDoesNotCropAFittedTree(t *testing.T) {
	u, _ := startExample(t)
	u.press("ctrl+0")
	cards, page := len(u.all("card:*")), u.see("Tests*")
	u.click("Tests*")
	u.until("the page has taken room", func() bool { return u.see("Tests*").Min.Y < page.Min.Y })
	if now := len(u.all("card:*")); now != cards {
		t.Errorf("of %d cards, %d are still in view", cards, now)
	}
}
