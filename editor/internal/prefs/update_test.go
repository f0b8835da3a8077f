package prefs

import (
	"fmt"
	"sync"
	"testing"
)

func TestUpdatesAtOnceAreAllKept(t *testing.T) {
	userWith(t, `{}`)
	var editors sync.WaitGroup
	for i := range 6 {
		editors.Go(func() {
			if err := Update(func(p *Preferences) { p.Visit(fmt.Sprint(i), "") }); err != nil {
				t.Error(err)
			}
		})
	}
	editors.Wait()
	if p, err := Load(); err != nil || len(p.Recent) != 6 {
		t.Errorf("got %+v, %v", p, err)
	}
}
