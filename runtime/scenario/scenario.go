// Package scenario runs a tree on stubs for a few steps and compares what
// happens with what a *.scenario.json file expects.
package scenario

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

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
	Version       *int   `json:"version"`
	Note          string `json:"note"`
	Tree          string `json:"tree"`
	Agent         string `json:"agent"`
	Seed          uint64 `json:"seed"`
	QueueCapacity *int   `json:"queue_capacity"`
	Stubs         stubs  `json:"stubs"`
	Steps         []step `json:"steps"`
}

// stubs are keyed by a call's full text or by its method's name.
type stubs map[string]answers

// answers are a stub's values. A single one needs no list around it, unless it is a list itself.
type answers []json.RawMessage

func (a *answers) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		return json.Unmarshal(data, (*[]json.RawMessage)(a))
	}
	*a = answers{bytes.Clone(data)}
	return nil
}

// variables are keyed by the name of a property or of a blackboard's key.
type variables map[string]json.RawMessage

type step struct {
	Note       string      `json:"note"`
	AdvanceMS  float64     `json:"advance_ms"`
	Stubs      stubs       `json:"stubs"`
	Set        variables   `json:"set"`
	ClearQueue bool        `json:"clear_queue"`
	Remove     []string    `json:"remove"`
	Push       []push      `json:"push"`
	Pause      *bool       `json:"pause"`
	Fire       []firing    `json:"fire"`
	Expect     expectation `json:"expect"`
}

type firing struct {
	Event string            `json:"event"`
	Args  []json.RawMessage `json:"args"`
}

type push struct {
	Command  string            `json:"command"`
	Args     []json.RawMessage `json:"args"`
	Priority int               `json:"priority"`
}

// expectation leaves unchecked what the file leaves out.
type expectation struct {
	Calls  *[]string `json:"calls"`
	Status string    `json:"status"`
	Vars   variables `json:"vars"`
	Values variables `json:"values"`
	Queue  *[]string `json:"queue"`
}

// Parse reads the content of a scenario's file. path is for messages.
func Parse(path string, data []byte) (*Scenario, error) {
	s := &Scenario{path: path}
	data, err := s.plainJSON(data)
	if err != nil {
		return nil, err
	}
	// The version comes first, since a newer file may have members that this one does not know.
	var head struct{ Version int }
	if json.Unmarshal(data, &head) == nil && head.Version > newestVersion {
		return nil, s.invalid(0, diag.Say("version %d was written by a newer Espalier; this one reads up to %d", head.Version, newestVersion))
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&s.file); err != nil {
		return nil, s.misshapen(data, err)
	}
	switch {
	case s.file.Tree == "" && s.file.Agent == "":
		return nil, s.invalid(1, diag.Say("the scenario names no tree"))
	case s.file.QueueCapacity != nil && *s.file.QueueCapacity < 1:
		return nil, s.invalid(lineOf(data, `"queue_capacity"`), diag.Say("%s cannot be %v", "queue_capacity", *s.file.QueueCapacity))
	case len(s.file.Steps) == 0:
		return nil, s.invalid(1, diag.Say("the scenario has no steps"))
	}
	return s, nil
}

// Tree returns the name of the tree that the scenario runs, or "" if its agent only obeys commands.
func (s *Scenario) Tree() string { return s.file.Tree }

func (s *Scenario) invalid(line int, message diag.Text) error {
	return diag.Diagnostic{Code: "bad-scenario", File: s.path, Line: line, Message: message}
}

// misshapen explains why well-formed JSON is no scenario.
func (s *Scenario) misshapen(data []byte, err error) error {
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return s.invalid(lineAt(data, mistyped.Offset), diag.Say("%q cannot be a JSON %s", mistyped.Field, mistyped.Value))
	}
	if name, unknown := strings.CutPrefix(err.Error(), "json: unknown field "); unknown {
		return s.invalid(lineOf(data, name), diag.Say("%s has no meaning in a scenario", name))
	}
	return s.invalid(0, diag.Say("not well-formed JSON: %s", err.Error()))
}
