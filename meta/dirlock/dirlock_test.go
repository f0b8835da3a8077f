package dirlock_test

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/meta/dirlock"
)

func TestOnlyOneHasAFolderAndNothingIsLeftInIt(t *testing.T) {
	dir, ran := t.TempDir(), errors.New("it ran")
	try := func() error { return dirlock.Within(20*time.Millisecond, dir, func() error { return ran }) }
	if err := dirlock.With(dir, try); err == nil || !strings.Contains(err.Error(), "another Espalier") {
		t.Errorf("while it was held: %v", err)
	}
	if err := dirlock.With(dir, func() error { return ran }); !errors.Is(err, ran) {
		t.Errorf("afterwards: %v", err)
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		t.Errorf("the folder holds %v", entries)
	}
}
