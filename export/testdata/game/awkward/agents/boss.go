package agents

import "github.com/espalier-bt/espalier/runtime"

// These are written before the first export, which adds skeletons for the rest.

func (b *Boss) Move() { b.Hp++ }

func (m *Minion) Move2() int32 { m.Hp2 *= 2; return 0 }

func (b *Boss) Func(n int32, text string, f float32, mood Mood, flag bool, small uint16) runtime.Status {
	if n > 100 && text == "x" && f == 0.5 && mood == MoodOnGuard2 && flag && small == 7 {
		return runtime.Success
	}
	return runtime.Failure
}

func (b *Boss) Give(loot Loot, count *int32, _ AnyAgent) []int64 {
	*count += loot.Id + loot.More[0].Id
	return b.Ids
}
