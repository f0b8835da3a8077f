// Package prefs is what the editor keeps for a user between starts. It needs no window.
package prefs

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/espalier-bt/espalier/meta/atomicfile"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/dirlock"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/runtime/record"
)

const (
	version   = 1
	fileName  = "editor.json"
	maxRecent = 20
	minScale  = 0.5
	maxScale  = 3
)

// A Theme is a set of colours. Any but Light is taken for Dark.
type Theme string

// The themes.
const (
	Dark  Theme = "dark"
	Light Theme = "light"
)

// Preferences is the content of the file. The zero value is a new user's.
type Preferences struct {
	Version int   `json:"version"`
	Theme   Theme `json:"theme,omitempty"`
	// Language is a tag such as zh-Hans, or empty for the system's.
	Language string `json:"language,omitempty"`
	// Scale multiplies the system's own, unless it is 0.
	Scale     float64 `json:"scale,omitempty"`
	TopDown   bool    `json:"topDown,omitempty"`
	NoMinimap bool    `json:"noMinimap,omitempty"`
	// Recent starts with the workspace that was entered last.
	Recent []Workspace `json:"recent,omitempty"`
}

// A Workspace is one that the user has worked in, and how they left its window.
type Workspace struct {
	Path   string  `json:"path"`
	Name   string  `json:"name,omitempty"`
	Layout *Layout `json:"layout,omitempty"`

	Breakpoints []record.Breakpoint `json:"breakpoints,omitempty"`
	Game        *Game               `json:"game,omitempty"`
}

// A Game is the one to which the debugger was last attached.
type Game struct {
	Behaviac bool   `json:"behaviac,omitempty"`
	Address  string `json:"address"`
	Token    string `json:"token,omitempty"`
}

// A Layout is a window's size, dividers and tabs.
type Layout struct {
	Width  float32            `json:"width"`
	Height float32            `json:"height"`
	Splits map[string]float64 `json:"splits,omitempty"`
	Tabs   []Tab              `json:"tabs,omitempty"`
}

// A Kind says what a tab shows.
type Kind string

// The kinds of tab.
const (
	Tree       Kind = "tree"
	Prefab     Kind = "prefab"
	Blackboard Kind = "blackboard"
	Types      Kind = "types"
)

// A Tab is an open tab. Its View is nil while the graph is fitted to the window.
type Tab struct {
	Kind   Kind   `json:"kind"`
	Name   string `json:"name"`
	Active bool   `json:"active,omitempty"`
	View   *View  `json:"view,omitempty"`
}

// A View is a canvas's pan and zoom.
type View struct {
	X    float32 `json:"x"`
	Y    float32 `json:"y"`
	Zoom float32 `json:"zoom"`
}

// Path returns where the editor keeps something of the user's.
func Path(name string) (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "espalier", name), err
}

// Load reads the preferences. If they cannot be read it returns a new user's, and why.
func Load() (Preferences, error) {
	file, err := Path(fileName)
	if err != nil {
		return Preferences{}, err
	}
	data, err := limit.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return Preferences{}, nil
	} else if err != nil {
		return Preferences{}, diag.From(err, file)
	}
	var p Preferences
	err = json.Unmarshal(data, &p)
	switch {
	case p.Version > version:
		return Preferences{}, diag.Diagnostic{File: file, Message: diag.Say("the preferences are those of a newer Espalier, and are left as they are")}
	case err != nil:
		return Preferences{}, damaged{diag.Diagnostic{File: file, Message: diag.Say("the preferences are damaged, so the defaults apply")}}
	case p.Scale != 0:
		p.Scale = max(minScale, min(p.Scale, maxScale))
	}
	return p, nil
}

type damaged struct{ error }

func (d damaged) Unwrap() error { return d.error }

// Update changes the file as it is now, since another window may have written it. A damaged one is set aside.
func Update(change func(*Preferences)) error {
	file, err := Path(fileName)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return atomicfile.Failure(file, err)
	}
	return dirlock.With(filepath.Dir(file), func() error { return update(file, change) })
}

func update(file string, change func(*Preferences)) error {
	atomicfile.Sweep(filepath.Dir(file), time.Minute)
	p, err := Load()
	if errors.As(err, &damaged{}) {
		err = os.Rename(file, file+".damaged")
	}
	if err != nil {
		return err
	}
	change(&p)
	p.Version = version
	data, err := json.MarshalIndent(p, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.Write(file, data)
}

// Find returns what is on record about the workspace file at a path.
func (p *Preferences) Find(path string) Workspace {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if at := slices.IndexFunc(p.Recent, func(w Workspace) bool { return w.Path == path }); at >= 0 {
		return p.Recent[at]
	}
	return Workspace{Path: path}
}

// Visit makes a workspace the most recent, and returns its record.
func (p *Preferences) Visit(path, name string) *Workspace {
	w := p.Find(path)
	w.Name = name
	p.Forget(w.Path)
	p.Recent = append([]Workspace{w}, p.Recent[:min(len(p.Recent), maxRecent-1)]...)
	return &p.Recent[0]
}

// Forget takes a workspace off the recent ones.
func (p *Preferences) Forget(path string) {
	p.Recent = slices.DeleteFunc(p.Recent, func(w Workspace) bool { return w.Path == path })
}
