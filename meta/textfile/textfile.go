// Package textfile decodes text as editors on Windows save it: UTF-8 or UTF-16, with or
// without a byte-order mark, or GBK. It goes by the bytes alone.
package textfile

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/espalier-bt/espalier/meta/diag"
)

// Charset is how a file's text is stored as bytes. The zero value is plain UTF-8.
type Charset struct {
	mark     string            // the byte-order mark, if any
	encoding encoding.Encoding // nil for UTF-8
}

var (
	// MarkedUTF8 is UTF-8 with a byte-order mark.
	MarkedUTF8 = Charset{mark: "\xef\xbb\xbf"}
	// GBK is what is assumed of bytes that are not Unicode.
	GBK = Charset{encoding: simplifiedchinese.GB18030}

	utf16LE = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	utf16BE = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
)

func detect(data []byte) Charset {
	for _, c := range []Charset{MarkedUTF8, {"\xff\xfe", utf16LE}, {"\xfe\xff", utf16BE}} {
		if bytes.HasPrefix(data, []byte(c.mark)) {
			return c
		}
	}
	switch { // XML and JSON begin with an ASCII character
	case len(data) > 1 && data[0] != 0 && data[1] == 0:
		return Charset{encoding: utf16LE}
	case len(data) > 1 && data[0] == 0 && data[1] != 0:
		return Charset{encoding: utf16BE}
	case utf8.Valid(data):
		return Charset{}
	}
	return GBK
}

// Decode returns a file's text as UTF-8 with no byte-order mark, which may share data's memory.
// It fails, with a [diag.Text], unless encoding the text gives the same bytes again.
func Decode(data []byte) ([]byte, Charset, error) {
	c := detect(data)
	text := data[len(c.mark):]
	sound := c == Charset{} || c.encoding == nil && utf8.Valid(text)
	if c.encoding != nil {
		var err error
		text, err = c.encoding.NewDecoder().Bytes(text)
		sound = err == nil && bytes.Equal(c.Encode(text), data)
	}
	if !sound {
		return nil, c, diag.Say("the text is not UTF-8, UTF-16 or GBK; save the file as UTF-8")
	}
	return text, c, nil
}

// Encode returns the bytes of a file that holds text.
func (c Charset) Encode(text []byte) []byte {
	if c.encoding != nil {
		// Each of these encodings covers all of Unicode, so this cannot fail.
		text, _ = encoding.ReplaceUnsupported(c.encoding.NewEncoder()).Bytes(text)
	}
	if c.mark == "" {
		return text
	}
	return append([]byte(c.mark), text...)
}
