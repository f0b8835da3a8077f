package xmlfile_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/beevik/etree"
	"pgregory.net/rapid"

	"github.com/espalier-bt/espalier/meta/xmlfile"
)

func TestDamagedFilesAreReadAsEtreeReadsThem(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"", "<", ">", "/", "=", `"`, "'", " ", "\t", "\r", "\n", "&", ";", "&lt;", "&amp;", "&quot;", "&#x41;", "&#0;", "&no;", "]]>", "<!--", "-->", "--",
		"<?", "?>", "<![CDATA[", "<e/>", "<e>", "</e>", "</a>", " n='v'", "n", "1", "-", ":", "守", "×", "\x01", "\uffff", "\ufffd", "😀",
	})
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			text := []rune(untidy)
			for range rapid.IntRange(1, 2).Draw(t, "edits") {
				at := rapid.IntRange(0, len(text)).Draw(t, "at")
				end := min(at+rapid.IntRange(0, 2).Draw(t, "cut"), len(text))
				text = []rune(string(text[:at]) + pieces.Draw(t, "piece") + string(text[end:]))
			}
			if difference := differenceFromEtree(string(text)); difference != "" {
				t.Fatalf("%q: %s", string(text), difference)
			}
		}
	})
}

func FuzzParseAgainstEtree(f *testing.F) {
	f.Add(untidy)
	f.Fuzz(func(t *testing.T, text string) {
		if difference := differenceFromEtree(text); difference != "" {
			t.Error(difference)
		}
	})
}

func differenceFromEtree(text string) string {
	doc := etree.NewDocument()
	doc.ReadSettings.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	wantErr := doc.ReadFromString(text)
	file, err := xmlfile.Parse("f.xml", []byte("\ufeff"+text))
	switch {
	case err != nil && (wantErr != nil || !strings.Contains(err.Error(), "not well-formed")):
		return ""
	case err != nil || wantErr != nil:
		return fmt.Sprintf("got the error %v, want %v", err, wantErr)
	case string(file.Bytes()) != "\ufeff"+text:
		return fmt.Sprintf("written again as %q", file.Bytes())
	}
	if got, want := outline(file.Root), outline(fromEtree(doc.Root())); got != want {
		return fmt.Sprintf("got %s, want %s", got, want)
	}
	return ""
}

func fromEtree(parsed *etree.Element) *xmlfile.Element {
	e := xmlfile.New(parsed.FullTag())
	for _, a := range parsed.Attr {
		e.Set(a.FullKey(), a.Value)
	}
	for _, child := range parsed.ChildElements() {
		e.Add(fromEtree(child))
	}
	if len(e.Children) == 0 {
		e.SetText(parsed.Text())
	}
	return e
}

func outline(e *xmlfile.Element) string {
	parts := []string{e.Name, e.Text()}
	for name, value := range e.Attrs {
		parts = append(parts, name, value)
	}
	text := fmt.Sprintf("%q(", parts)
	for _, child := range e.Children {
		text += outline(child)
	}
	return text + ")"
}
