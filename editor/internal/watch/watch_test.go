package watch_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/editor/internal/desk/desktest"
	"github.com/espalier-bt/espalier/editor/internal/watch"
	"github.com/espalier-bt/espalier/meta/atomicfile"
)

func TestItSeesAFolderAppearAndItsFileBeReplacedAgainAndAgain(t *testing.T) {
	changes := make(chan struct{}, 16)
	w, err := watch.New(func() { changes <- struct{}{} })
	desktest.Check(t, err)
	t.Cleanup(func() { desktest.Check(t, w.Close()) })
	top := t.TempDir()
	inner := filepath.Join(top, "meta")
	write := func(text string) func() error {
		return func() error { return atomicfile.Write(filepath.Join(inner, "game.meta.xml"), []byte(text)) }
	}
	for i, change := range []func() error{func() error { return os.Mkdir(inner, 0o777) }, write("old"), write("new")} {
		w.Watch([]string{top, inner})
		desktest.Check(t, change())
		select {
		case <-changes:
		case <-time.After(time.Minute):
			t.Fatalf("change %d was not seen", i)
		}
	}
}
