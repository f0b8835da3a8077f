package scenario

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/espalier-bt/espalier/meta/diag"
)

// lineWidth is the most that a list or an object may take to stay on one line.
const lineWidth = 120

func marshal[T file | Scenario | Step | Expectation | string](v T) ([]byte, error) {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return bytes.TrimSpace(data.Bytes()), err
}

// Encode returns the content of the scenario's file. Members are in a fixed order, and
// each step and check starts a line, so that a small change makes a small diff.
func (s *Scenario) Encode() ([]byte, error) {
	if err := s.validate(); err != nil {
		return nil, err
	}
	data, err := marshal(file{newestVersion, s})
	var root hujson.Value
	if err == nil {
		root, err = hujson.Parse(data)
	}
	if err != nil {
		return nil, s.invalid(0, diag.Say("not well-formed JSON: %s", err.Error()))
	}
	return []byte(layOut("", root, "") + "\n"), nil
}

// layOut writes a value that comes after a label, which is empty in a list.
func layOut(label string, v hujson.Value, indent string) string {
	var parts []string
	brackets, inner := "[]", indent+"  "
	switch value := v.Value.(type) {
	case *hujson.Object:
		brackets = "{}"
		for _, m := range value.Members {
			parts = append(parts, layOut(m.Name.String()+": ", m.Value, inner))
		}
	case *hujson.Array:
		for _, item := range value.Elements {
			parts = append(parts, layOut("", item, inner))
		}
	default:
		return label + v.String()
	}
	line := label + brackets[:1] + strings.Join(parts, ", ") + brackets[1:]
	listsLines := brackets == "[]" && (label == `"steps": ` || label == `"checks": `)
	if len(parts) == 0 || !listsLines && len(indent)+len(line) <= lineWidth && !strings.Contains(line, "\n") {
		return line
	}
	return label + brackets[:1] + "\n" + inner + strings.Join(parts, ",\n"+inner) + "\n" + indent + brackets[1:]
}
