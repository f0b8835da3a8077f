package picture

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/beevik/etree"

	"github.com/espalier-bt/espalier/export/graph"
)

var plain = Style{Palette: graph.Light(), Scale: 1}

func saved(t *testing.T, name string, root *graph.Card) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := Save(path, graph.Model{Root: root}, plain); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestADesignersTextStaysTextInAnSVG(t *testing.T) {
	const title, comment = `</text><a b="&">`, "巡逻 ]]> %s"
	file := etree.NewDocument()
	card := &graph.Card{Title: title, Comment: comment, Icon: "tree", Children: []*graph.Card{{ID: 1, Title: "\x00\xff\ufffe"}}}
	if err := file.ReadFromBytes(saved(t, "a.SVG", card)); err != nil {
		t.Fatal(err)
	}
	var texts []string
	for _, e := range file.FindElements("//text") {
		texts = append(texts, e.Text())
	}
	if !slices.Contains(texts, title) || !slices.Contains(texts, comment) || file.FindElement("//a") != nil {
		t.Errorf("the texts are %q", texts)
	}
	for _, use := range file.FindElements("//use") {
		if id := strings.TrimPrefix(use.SelectAttrValue("xlink:href", ""), "#"); file.FindElement("//defs/*[@id='"+id+"']") == nil {
			t.Errorf("%s is not defined", id)
		}
	}
}

func TestChineseIsDrawnWithoutASystemFont(t *testing.T) {
	outline := func(title string) string {
		file := etree.NewDocument()
		if err := file.ReadFromBytes(saved(t, "a.svg", &graph.Card{Title: title})); err != nil {
			t.Fatal(err)
		}
		return file.FindElement("//defs/path").SelectAttrValue("d", "")
	}
	if outline("巡") == outline("逻") {
		t.Error("two characters have one outline in an SVG")
	}
	one, other := saved(t, "a.png", &graph.Card{Title: "巡"}), saved(t, "a.png", &graph.Card{Title: "逻"})
	if _, err := png.Decode(bytes.NewReader(one)); err != nil || bytes.Equal(one, other) {
		t.Errorf("two characters look the same in a PNG, or it is none: %v", err)
	}
}

func TestAHugePNGShrinksAndThenIsRefused(t *testing.T) {
	if scale, err := scaleFor(graph.Rect{W: 1024, H: 65536}, DefaultScale); scale != 1 || err != nil {
		t.Errorf("the scale is %v: %v", scale, err)
	}
	if _, err := scaleFor(graph.Rect{W: 1e4, H: 1e6}, DefaultScale); err == nil || !strings.Contains(err.Error(), ".svg") {
		t.Errorf("got %v", err)
	}
}
