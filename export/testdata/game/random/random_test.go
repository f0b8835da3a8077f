package random_test

import (
	"testing"

	"example.com/game/random/trees"

	"github.com/espalier-bt/espalier/export/testdata/troupe"
)

func TestRandomTrees(t *testing.T) { troupe.Compare(t, trees.Open) }
