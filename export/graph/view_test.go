package graph

import "testing"

func TestAViewMovesOnlyToKeepWhatWouldFit(t *testing.T) {
	view, size := View{Zoom: 1}, Point{400, 300}
	for r, want := range map[Rect]Point{{50, 50, 100, 100}: {}, {200, 50, 300, 100}: {-150, 50}, {50, 50, 500, 100}: {}} {
		if got := view.Keeping(r, size); got != (View{want, 1}) {
			t.Errorf("keeping %v gives %v, want the offset %v", r, got, want)
		}
	}
}
