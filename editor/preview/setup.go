package preview

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/atomicfile"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/dirlock"
	"github.com/espalier-bt/espalier/meta/jsonfile"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/workspace"
)

const (
	setupVersion       = 1
	minSpeed, maxSpeed = 0.01, 100.0
)

// Setup is how a workspace is played. Its file has one value to a line, in a fixed order, so that it merges well.
type Setup struct {
	Version int    `json:"version"`
	Seed    uint64 `json:"seed"`
	// Speed is the seconds of the run in one real second.
	Speed float64 `json:"speed"`
	// Stubs are by [Callee.Name].
	Stubs map[string]Stub `json:"stubs,omitempty"`
	// Values holds the starting values of the agents that begin with a tree, by tree and then by variable.
	Values map[string]map[string]string `json:"values,omitempty"`
	// Arena is the stage's own, by tree.
	Arena json.RawMessage `json:"arena,omitempty"`
}

// NewSetup returns that of a workspace that has none.
func NewSetup() *Setup {
	return &Setup{Version: setupVersion, Seed: 1, Speed: 1, Stubs: map[string]Stub{}, Values: map[string]map[string]string{}}
}

// SetupPath returns the place of a workspace's set-up, which need not exist.
func SetupPath(w *workspace.Workspace) string {
	return filepath.Join(w.Dir(), w.Stem()+".preview.json")
}

// LoadSetup reads a workspace's set-up.
func LoadSetup(w *workspace.Workspace) (*Setup, error) {
	setup := NewSetup()
	data, err := limit.ReadFile(SetupPath(w))
	if errors.Is(err, fs.ErrNotExist) {
		return setup, nil
	} else if err == nil {
		err = setup.decode(data)
	}
	if err != nil {
		return nil, diag.From(err, SetupPath(w))
	}
	return setup, nil
}

func (s *Setup) decode(data []byte) error {
	unreadable := func(line int, why diag.Text) error {
		return diag.Diagnostic{Code: "file", Line: line, Message: diag.Say("the set-up cannot be read: %s", why)}
	}
	root, problem := jsonfile.Parse(data)
	if problem != nil {
		return unreadable(problem.Line, problem.Why)
	}
	written := root.Pack()
	root.Standardize()
	if data = root.Pack(); bytes.Count(data, []byte("/")) != bytes.Count(written, []byte("/")) {
		return unreadable(0, diag.Say("it has comments, which the next save would lose"))
	}
	var head struct {
		Version int `json:"version"`
	}
	err := json.Unmarshal(data, &head)
	if err == nil && head.Version != setupVersion {
		return diag.Say("the set-up has version %d, and this Espalier reads version %d", head.Version, setupVersion)
	} else if err == nil {
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.DisallowUnknownFields() // they would be lost in the next save
		err = decoder.Decode(s)
	}
	if err == nil {
		return s.check()
	}
	if problem := jsonfile.Mistyped(data, err); problem != nil {
		return unreadable(problem.Line, problem.Why)
	}
	return unreadable(0, diag.Because(err))
}

func (s *Setup) check() error {
	if !(s.Speed >= minSpeed && s.Speed <= maxSpeed) {
		return diag.Say("the speed must be from %v to %v", minSpeed, maxSpeed)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Stubs)) {
		if mode := s.Stubs[name].Mode; !slices.Contains(Modes(meta.Status), mode) {
			return diag.Say("the stub of %s has the unknown mode %q", name, string(mode))
		}
	}
	return nil
}

// SetStub sets one, or for [Automatic] removes it.
func (s *Setup) SetStub(name string, stub Stub) {
	if s.Stubs == nil {
		s.Stubs = map[string]Stub{}
	}
	if s.Stubs[name] = stub; stub.Mode == Automatic {
		delete(s.Stubs, name)
	}
}

// SetValue sets a starting value, or for an empty literal removes it.
func (s *Setup) SetValue(tree, variable, literal string) {
	values := map[string]string{}
	maps.Copy(values, s.Values[tree])
	if values[variable] = literal; literal == "" {
		delete(values, variable)
	}
	if s.Values == nil {
		s.Values = map[string]map[string]string{}
	}
	if s.Values[tree] = values; len(values) == 0 {
		delete(s.Values, tree)
	}
}

// EditSetup reads the file, changes it and writes it at once, so that it loses nothing
// that another panel, another editor or a merge has put there. A file that cannot be read is left alone.
func EditSetup(w *workspace.Workspace, change func(*Setup)) error {
	return dirlock.With(w.Dir(), func() error { return editSetup(w, change) })
}

func editSetup(w *workspace.Workspace, change func(*Setup)) error {
	atomicfile.Sweep(w.Dir(), time.Minute)
	setup, err := LoadSetup(w)
	if err != nil {
		return err
	}
	before, _ := setup.encode() // it has just been read
	change(setup)
	data, err := setup.encode()
	if err == nil && !bytes.Equal(data, before) {
		err = atomicfile.Write(SetupPath(w), data)
	}
	return diag.From(err, SetupPath(w)).Err()
}

func (s *Setup) encode() ([]byte, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(s)
	return data.Bytes(), err
}
