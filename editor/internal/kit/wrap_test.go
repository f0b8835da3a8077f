package kit

import (
	"testing"
	"unicode/utf8"
)

func TestChineseFillsItsLinesAndKeepsWordsAndPunctuationWhole(t *testing.T) {
	for text, want := range map[string]string{
		"调用 Agent 的方法，每帧一次":       "调用 Agent 的\n方法，每帧一次",
		"一二三四五六七八 Agent":          "一二三四五六七八\nAgent",
		"一二三四五六七八九十。\n\n完":        "一二三四五六七八九\n十。\n\n完",
		"一二三四五六七八九“十”":            "一二三四五六七八九\n“十”",
		"English is left to Fyne": "English is left to Fyne",
	} {
		if got := breakChinese(text, func(line string) bool { return utf8.RuneCountInString(line) <= 10 }); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
