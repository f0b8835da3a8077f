// Package scenario runs a tree on stubs for a few steps and compares what
// happens with what a *.scenario.json file expects.
package scenario

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/espalier-bt/espalier/meta/diag"
)

// Suffix ends the name of a scenario's file.
const Suffix = ".scenario.json"

const newestVersion = 1

// Scenario is one run of a tree, with what must be seen in each step.
type Scenario struct {
	path string
	file file
}

type file struct {
	Version *int   `json:"version"`
	Tree    string `json:"tree"`
	Seed    uint64 `json:"seed"`
	// Stubs are keyed by a call's full text or by its method's name.
	Stubs map[string][]json.RawMessage `json:"stubs"`
	Steps []step                       `json:"steps"`
}

type step struct {
	AdvanceMS float64                    `json:"advance_ms"`
	Set       map[string]json.RawMessage `json:"set"`
	Fire      []firing                   `json:"fire"`
	Expect    expectation                `json:"expect"`
}

type firing struct {
	Event string            `json:"event"`
	Args  []json.RawMessage `json:"args"`
}

// expectation leaves unchecked what the file leaves out.
type expectation struct {
	Calls  *[]string                  `json:"calls"`
	Status string                     `json:"status"`
	Vars   map[string]json.RawMessage `json:"vars"`
}

// Parse reads the content of a scenario's file. path is for messages.
func Parse(path string, data []byte) (*Scenario, error) {
	s := &Scenario{path: path}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, s.invalid(0, diag.Because(err))
	}
	// The version comes first, since a newer file may have members that this one does not know.
	var head struct{ Version int }
	if json.Unmarshal(data, &head) == nil && head.Version > newestVersion {
		return nil, s.invalid(0, diag.Say("version %d was written by a newer Espalier; this one reads up to %d", head.Version, newestVersion))
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&s.file); err != nil {
		return nil, s.malformed(data, err)
	}
	switch {
	case len(bytes.TrimSpace(data[decoder.InputOffset():])) > 0:
		return nil, s.invalid(lineAt(data, decoder.InputOffset()), diag.Say("there is more text after the scenario's closing brace"))
	case s.file.Tree == "":
		return nil, s.invalid(1, diag.Say("the scenario names no tree"))
	case len(s.file.Steps) == 0:
		return nil, s.invalid(1, diag.Say("the scenario has no steps"))
	}
	return s, nil
}

// Tree returns the name of the tree that the scenario runs.
func (s *Scenario) Tree() string { return s.file.Tree }

func (s *Scenario) invalid(line int, message diag.Text) error {
	return diag.Diagnostic{Code: "bad-scenario", File: s.path, Line: line, Message: message}
}

func (s *Scenario) malformed(data []byte, err error) error {
	var syntax *json.SyntaxError
	var mistyped *json.UnmarshalTypeError
	name, unknown := strings.CutPrefix(err.Error(), "json: unknown field ")
	switch {
	case errors.As(err, &syntax):
		return s.invalid(lineAt(data, syntax.Offset), diag.Say("not well-formed JSON: %s", syntax.Error()))
	case errors.As(err, &mistyped):
		return s.invalid(lineAt(data, mistyped.Offset), diag.Say("%q cannot be a JSON %s", mistyped.Field, mistyped.Value))
	case unknown:
		return s.invalid(lineAt(data, int64(bytes.Index(data, []byte(name)))), diag.Say("%s has no meaning in a scenario", name))
	}
	return s.invalid(lineAt(data, int64(len(data))), diag.Say("not well-formed JSON: %s", diag.Say("the file ends too soon")))
}

func lineAt(data []byte, offset int64) int {
	return 1 + bytes.Count(data[:min(max(offset, 0), int64(len(data)))], []byte("\n"))
}
