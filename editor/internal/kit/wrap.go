package kit

import (
	"regexp"
	"strings"
)

var (
	chinese = regexp.MustCompile(`\p{Han}`)
	// unbreakable is a Chinese character or a word, with the punctuation and spaces that belong to it.
	unbreakable = regexp.MustCompile(`[（“《]*(\p{Han}|[^\p{Han} （“《，。；：、！？）”》]+|.)[，。；：、！？）”》]* *`)
)

// breakChinese breaks text that has Chinese in it into lines that fit. Fyne would break
// at the last space, which around a Latin word can be anywhere in the line.
func breakChinese(text string, fits func(line string) bool) string {
	if !chinese.MatchString(text) {
		return text
	}
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		line := ""
		for _, piece := range unbreakable.FindAllString(paragraph, -1) {
			if line != "" && !fits(strings.TrimRight(line+piece, " ")) {
				lines, line = append(lines, strings.TrimRight(line, " ")), ""
			}
			line += piece
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}
