//go:build e2e

package e2e

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/workspace"
)

func TestAnInterruptedSaveIsToldAndReadOnlyFilesAreNamed(t *testing.T) {
	for locale, words := range map[string]struct{ interrupted, wait, refused, retry string }{
		"en_US": {"The workspace is in order again", "card:Wait 800 ms", "Nothing could be saved", "Try Again"},
		"zh_CN": {"工作区已恢复正常", "card:等待 800 毫秒", "未能保存任何文件", "重试"},
	} {
		t.Run(locale, func(t *testing.T) {
			dir := t.TempDir()
			_, err := workspace.CreateFrom(dir, assets.Example())
			guard, keeper := filepath.Join(dir, "behaviors", "guard.xml"), filepath.Join(dir, "behaviors", "gatekeeper.xml")
			desktest.Check(t, errors.Join(err, os.WriteFile(filepath.Join(dir, ".espalier-journal.staging"), nil, 0o666), os.Chmod(guard, 0o444), os.Chmod(keeper, 0o444)))
			oldGuard, oldKeeper := read(t, guard), read(t, keeper)
			u := newScreen(t, laptop, locale).launch(dir, "guard")
			u.see(words.interrupted)
			u.press("Return")
			u.click(words.wait)
			u.press("Delete")
			u.click("gatekeeper")
			u.click("card:gatekeeper")
			u.press("Right", "Delete", "ctrl+shift+s")
			u.see(words.refused)
			desktest.Check(t, os.Chmod(guard, 0o644))
			u.click(words.retry)
			if u.see(words.refused); read(t, guard) != oldGuard {
				t.Error("one file was saved without the other")
			}
			desktest.Check(t, os.Chmod(keeper, 0o644))
			u.click(words.retry)
			u.until("both files are saved", func() bool { return read(t, guard) != oldGuard && read(t, keeper) != oldKeeper })
		})
	}
}
