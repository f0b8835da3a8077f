package xmlfile_test

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/xmlfile"
)

const untidy = "<?xml version='1.0'?>\r\n<!-- top <b> -->\r\n\r\n<a  x = '1&#49;'\r\n   y=\"守>卫\">\r\n" +
	"\t<!-- about b -->\r\n\t<b k=\"\"/>\r\n\t<c>t&amp;<![CDATA[<u>]]></c >\r\n\t<d></d>\r\n</a>\r\n"

func parse(t *testing.T, text string) *xmlfile.File {
	t.Helper()
	file, err := xmlfile.Parse("f.xml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestAnyStyleSurvives(t *testing.T) {
	for name, enc := range map[string]encoding.Encoding{
		"utf-8": unicode.UTF8, "marked": unicode.UTF8BOM, "gbk": simplifiedchinese.GBK,
		"utf-16le": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"utf-16be": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		t.Run(name, func(t *testing.T) {
			text, err := enc.NewEncoder().String(untidy)
			if err != nil {
				t.Fatal(err)
			}
			file := parse(t, text)
			if got := string(file.Bytes()); got != text {
				t.Errorf("got %q", got)
			}
			c := file.Root.Child("c")
			if file.Root.Get("x") != "11" || file.Root.Get("y") != "守>卫" || c.Text() != "t&<u>" || c.Line != 8 {
				t.Errorf("misread: %+v, %+v", file.Root, c)
			}
		})
	}
}

func TestEditsFollowTheFilesStyle(t *testing.T) {
	file := parse(t, untidy)
	root := xmlfile.Derive(file.Root, "a")
	root.Set("x", `it's "2"`)
	d := xmlfile.Derive(root.Child("d"), "d")
	d.Add(root.Child("b"))
	d.Add(xmlfile.New("e", "v", "1\n2"))
	root.Replace("b", nil)
	root.Replace("d", []*xmlfile.Element{d})
	want := strings.NewReplacer(
		"1&#49;", `it&apos;s "2"`,
		"\t<!-- about b -->\r\n\t<b k=\"\"/>\r\n", "",
		"<d></d>", "<d>\r\n\t<!-- about b -->\r\n\t\t<b k=\"\"/>\r\n\t\t<e v=\"1&#xA;2\" />\r\n\t</d>",
	).Replace(untidy)
	if got := string(file.With(root).Bytes()); got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	if string(file.Bytes()) != untidy {
		t.Error("changing a derived element changed its source")
	}
}

func TestErrorsGiveTheLine(t *testing.T) {
	for text, line := range map[string]int{
		"":                             1,
		"<a>\n<b>\n</a>":               3,
		"<a>\n<b />\n":                 3,
		"<a>\n<b x=1 /></a>":           2,
		"<a>\n<b x='1' x='2' /></a>":   2,
		"<a />\n\n<b />":               3,
		"\n<!DOCTYPE a [<!x>]><a />":   2,
		"<a>\n<<<<<<< HEAD\n</a>":      2,
		"<a x='\xff\xff\xff\xff'></a>": 1,
		strings.Repeat("<a>", 5000) + strings.Repeat("</a>", 5000): 1,
	} {
		var d diag.Diagnostic
		if _, err := xmlfile.Parse("f.xml", []byte(text)); !errors.As(err, &d) || d.File != "f.xml" || d.Line != line {
			t.Errorf("%.40q: got %v, want an error on line %d", text, err, line)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(untidy))
	f.Fuzz(func(t *testing.T, data []byte) {
		if file, err := xmlfile.Parse("f.xml", data); err == nil && string(file.Bytes()) != string(data) {
			t.Errorf("written again as %q", file.Bytes())
		}
	})
}
