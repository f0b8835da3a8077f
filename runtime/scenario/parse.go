package scenario

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/jsonfile"
)

const (
	newestVersion = 1
	// maxTicks keeps a slip in "repeat" or "within" from hanging a run.
	maxTicks = 100_000
)

// file is a scenario with the version of its format.
type file struct {
	Version int `json:"version"`
	*Scenario
}

// Parse reads the content of a scenario's file. Its comments are added to the
// notes of the scenario and its steps, so that writing it back loses none.
func Parse(path string, data []byte) (*Scenario, error) {
	s := &Scenario{Path: path}
	data, comments, err := s.plainJSON(data)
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
	if err := decoder.Decode(&file{Scenario: s}); err != nil {
		return nil, s.misshapen(data, err)
	}
	if s.QueueCapacity != nil && *s.QueueCapacity < 1 {
		return nil, s.invalid(lineOf(data, `"queue_capacity"`), diag.Say("%s cannot be %v", "queue_capacity", *s.QueueCapacity))
	}
	if err := s.validate(); err != nil {
		return nil, err
	}
	comments.addTo(s)
	return s, nil
}

// validate finds what is wrong whatever the trees are.
func (s *Scenario) validate() error {
	switch {
	case s.Tree == "" && s.Agent == "":
		return s.invalid(1, diag.Say("the scenario names no tree"))
	case len(s.Steps) == 0:
		return s.invalid(1, diag.Say("the scenario has no steps"))
	case s.AgentID > maxTicks:
		return s.invalid(0, diag.Say("%s cannot be %v", "agent_id", s.AgentID))
	}
	for i, step := range s.Steps {
		if err := step.validate(); err != nil {
			return s.invalid(0, diag.Say("step %d: %s", i+1, diag.Because(err)))
		}
	}
	if s.Ticks() > maxTicks {
		return s.invalid(0, diag.Say("a scenario can last at most %d ticks", maxTicks))
	}
	if err := validateAll(s.Checks); err != nil {
		return s.invalid(0, diag.Because(err))
	}
	return nil
}

func (s Step) validate() error {
	switch {
	case !(s.AdvanceMS >= 0 && s.AdvanceMS*float64(s.Ticks()) < 1e12):
		return diag.Say("%s cannot be %v", "advance_ms", s.AdvanceMS)
	case s.Repeat < 0 || s.Repeat > maxTicks:
		return diag.Say("%s cannot be %v", "repeat", s.Repeat)
	}
	for _, f := range s.Force {
		if f.Name == "" && f.ID == nil {
			return diag.Say("a forced result names no node")
		} else if err := oneOf("result", f.Result, "BT_SUCCESS", "BT_FAILURE", "free"); err != nil {
			return err
		}
	}
	return validateAll(s.Checks)
}

func (s *Scenario) invalid(line int, message diag.Text) error {
	return diag.Diagnostic{Code: "bad-scenario", File: s.Path, Line: line, Message: message}
}

// misshapen explains why well-formed JSON is no scenario.
func (s *Scenario) misshapen(data []byte, err error) error {
	if problem := jsonfile.Mistyped(data, err); problem != nil {
		return s.invalid(problem.Line, problem.Why)
	}
	if name, unknown := strings.CutPrefix(err.Error(), "json: unknown field "); unknown {
		return s.invalid(lineOf(data, name), diag.Say("%s has no meaning in a scenario", name))
	}
	return s.invalid(0, diag.Say("not well-formed JSON: %s", err.Error()))
}
