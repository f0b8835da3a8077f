// Package protocol is what a game's debug server and the editor say to each other.
// A game has no need of it. docs/formats.md describes the wire.
package protocol

import (
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/record"
)

// Version changes whenever one side could misread the other.
const Version = 1

// DefaultAddress is where a game listens unless it is told otherwise.
const DefaultAddress = "127.0.0.1:60637"

// The bounds. Sizes are in bytes.
const (
	maxGreeting = 4 << 10
	maxRequest  = 256 << 10
	maxFiles    = 16 << 20
	maxUpdate   = 16 << 20
	maxNotices  = 64

	MaxBreakpoints = 1000
	MaxAgents      = 20_000
)

// Hello is the client's first message.
type Hello struct {
	Version int    `json:"version"`
	Token   string `json:"token,omitempty"`
}

// Welcome is the answer to Hello. After a Refusal the server hangs up.
type Welcome struct {
	Version int     `json:"version"`
	Refusal Refusal `json:"refusal,omitempty"`
	// Patience is how long, in milliseconds, the server bears silence.
	Patience int64 `json:"patience,omitempty"`
}

// Refusal says why a client is turned away.
type Refusal string

// The refusals.
const (
	WrongVersion Refusal = "version"
	WrongToken   Refusal = "token"
	Busy         Refusal = "busy"
)

// Verb is what a request asks for.
type Verb string

// The verbs, with the fields of [Request] that they use.
const (
	Ping    Verb = "ping"
	Watch   Verb = "watch" // Agent
	Pause   Verb = "pause"
	Resume  Verb = "resume"
	Step    Verb = "step"
	Break   Verb = "break"   // Breakpoints
	Set     Verb = "set"     // Name, Value
	Fire    Verb = "fire"    // Name, Args
	Force   Verb = "force"   // Name (the tree's), Node, Result
	Profile Verb = "profile" // On
	Push    Verb = "push"    // Files
)

// Request is any later message of the client.
type Request struct {
	Do Verb `json:"do"`
	// Serial comes back as [Update].Seen.
	Serial      uint64              `json:"serial,omitempty"`
	Agent       uint64              `json:"agent,omitempty"`
	Breakpoints []record.Breakpoint `json:"breakpoints,omitempty"`
	Name        string              `json:"name,omitempty"`
	Value       string              `json:"value,omitempty"`
	Args        []string            `json:"args,omitempty"`
	Node        int                 `json:"node,omitempty"`
	Result      runtime.Status      `json:"result,omitempty"`
	On          bool                `json:"on,omitempty"`
	Files       []File              `json:"files,omitempty"`
}

// File is an exported tree as XML, or the exported types if it has no Tree.
type File struct {
	Tree string `json:"tree,omitempty"`
	Data []byte `json:"-"`
}

// Update is any later message of the server.
type Update struct {
	// Seen is the highest serial so far, and Paused is the state since that request.
	Seen   uint64 `json:"seen,omitempty"`
	Paused bool   `json:"paused,omitempty"`
	// Agents is nil unless the list has changed.
	Agents []record.Agent `json:"-"`
	Frames []record.Frame `json:"-"`
	// Hit is in the last of Frames.
	Hit record.Hit `json:"hit,omitzero"`
	// Dropped counts the frames that are missing before the first.
	Dropped int `json:"dropped,omitempty"`
	// Profile holds totals since profiling began. A node comes once for each world.
	Profile []Cost   `json:"profile,omitempty"`
	Notices []Notice `json:"notices,omitempty"`
}

// Cost is a node's share of a profile.
type Cost struct {
	Tree        string `json:"tree"`
	Node        int    `json:"node"`
	Class       string `json:"class"`
	Runs        int64  `json:"runs"`
	Nanoseconds int64  `json:"nanoseconds"`
}

// Notice is something for the designer to know. The client words it.
type Notice struct {
	Kind NoticeKind `json:"kind"`
	Text string     `json:"text,omitempty"`
}

// NoticeKind says what a notice is about.
type NoticeKind string

// The kinds of notice, with what their text is.
const (
	Failed      NoticeKind = "failed"       // why a request did nothing
	Overrun     NoticeKind = "overrun"      // none: too many edits wait for the game's next frame
	Gone        NoticeKind = "gone"         // none: the watched agent is
	Unlisted    NoticeKind = "unlisted"     // none: the list leaves out agents
	Pushed      NoticeKind = "pushed"       // the trees that have changed
	PushedTypes NoticeKind = "pushed-types" // none
	NotPushed   NoticeKind = "not-pushed"   // the problems
)
