package xmlfile

import (
	"regexp"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/textfile"
)

var declaredEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)`)

// decode returns a file's text. It trusts the bytes over the declaration, which text editors leave
// as it was when they save a file in another encoding, except that GBK is no more than a guess.
func decode(data []byte) (string, textfile.Charset, error) {
	text, charset, err := textfile.Decode(data)
	if charset != textfile.GBK {
		return string(text), charset, err
	}
	if match := declaredEncoding.FindSubmatch(data); match != nil {
		if name := strings.ToLower(string(match[1])); !strings.HasPrefix(name, "utf") && !strings.HasPrefix(name, "gb") {
			return "", charset, diag.Say("the encoding %s is not supported; save the file as UTF-8", match[1])
		}
	}
	return string(text), charset, err
}
