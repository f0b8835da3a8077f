package meta_test

import (
	"testing"

	"github.com/espalier-bt/espalier/meta"
)

func TestAFloatIsPhrasedAsItWasTyped(t *testing.T) {
	if got := meta.FloatValue(meta.Float, -0.7).Phrase(); got != "-0.7" {
		t.Errorf("got %s", got)
	}
}
