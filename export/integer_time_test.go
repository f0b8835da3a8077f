package export_test

import (
	"path/filepath"
	"testing"

	"github.com/espalier-bt/espalier/export"
)

// editor/preview holds the preview to the same beat.
func TestWaitsInIntegerTimeLastTheSameLoadedAndGenerated(t *testing.T) {
	t.Parallel()
	game := newGame(t, "metronome")
	exportClean(t, filepath.Join("..", "testdata", "metronome"), export.Options{
		Dir: filepath.Join(game, "metronome", "exported"), GoDir: filepath.Join(game, "metronome", "agents"),
		Formats: []export.Format{export.XML, export.BSON, export.BehaviacBSON, export.Go},
	})
	goTool(t, game, "test", "-trimpath", "-vet=off", "-count=1", "./metronome")
}
