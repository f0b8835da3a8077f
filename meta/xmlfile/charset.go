package xmlfile

import (
	"bytes"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/espalier-bt/espalier/meta/diag"
)

// charset is how a file's text is stored as bytes.
type charset struct {
	mark     string            // the byte-order mark, if any
	encoding encoding.Encoding // nil for UTF-8
}

const utf8Mark = "\xef\xbb\xbf"

var (
	utf16LE = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	utf16BE = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)

	declaredEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)`)
)

// detect trusts the bytes over the declaration, which text editors leave as it
// was when they save a file in another encoding.
func detect(data []byte) (charset, error) {
	for _, c := range []charset{{utf8Mark, nil}, {"\xff\xfe", utf16LE}, {"\xfe\xff", utf16BE}} {
		if bytes.HasPrefix(data, []byte(c.mark)) {
			return c, nil
		}
	}
	switch {
	case bytes.HasPrefix(data, []byte("<\x00")):
		return charset{encoding: utf16LE}, nil
	case bytes.HasPrefix(data, []byte("\x00<")):
		return charset{encoding: utf16BE}, nil
	case utf8.Valid(data):
		return charset{}, nil
	}
	if match := declaredEncoding.FindSubmatch(data); match != nil {
		name := strings.ToLower(string(match[1]))
		if !strings.HasPrefix(name, "utf") && !strings.HasPrefix(name, "gb") {
			return charset{}, diag.Say("the encoding %s is not supported; save the file as UTF-8", match[1])
		}
	}
	return charset{encoding: simplifiedchinese.GB18030}, nil
}

// decode returns a file's text, without its byte-order mark.
func decode(data []byte) (string, charset, error) {
	c, err := detect(data)
	if err != nil {
		return "", c, err
	}
	body := data[len(c.mark):]
	if c.encoding == nil {
		return string(body), c, nil
	}
	text, err := c.encoding.NewDecoder().Bytes(body)
	if err != nil || !bytes.Equal(c.encode(text), data) {
		return "", c, diag.Say("the text is not UTF-8, UTF-16 or GBK; save the file as UTF-8")
	}
	return string(text), c, nil
}

func (c charset) encode(text []byte) []byte {
	if c.encoding != nil {
		// Each of these encodings covers all of Unicode, so this cannot fail.
		text, _ = encoding.ReplaceUnsupported(c.encoding.NewEncoder()).Bytes(text)
	}
	if c.mark == "" {
		return text
	}
	return append([]byte(c.mark), text...)
}
