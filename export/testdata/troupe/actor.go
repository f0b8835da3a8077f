package troupe

import (
	"time"

	"github.com/espalier-bt/espalier/runtime"
)

// Named types, which generated code has to convert to and from.
type (
	Points int32
	Gold   int
	Share  float32
	Rank   int
	Switch bool
	Label  string
	Mood   int32
	Gait   uint8
)

// Spot has a field that is wider than the meta's.
type Spot struct {
	X float32
	N int
}

// Traits are an actor's plain values. The meta gives Roomy, Spare, Fine, Finest and Pause narrower types.
type Traits struct {
	Count, Other int32
	Wide, Wider  int
	Purse        Gold
	Rank         Rank
	Health       Points
	Pause, Delay time.Duration
	Limit        int32 `espalier:",readonly"`
	Tiny         int8
	Short        int16
	Roomy, Long  int64
	Byte, Letter uint8
	Spare        int32
	Word         uint16
	Size         uint32
	Loose        uint
	Huge         uint64
	Speed        float32
	Ratio        Share
	Fine, Finest float64
	Exact        float64
	Alert, Calm  bool
	Lit          Switch
	Name         string
	Title        Label
	Mood         Mood
	Gait         Gait
	Outcome      runtime.Status
	List         []int32
	Wides        []int
	Names        []string
	Home         Spot
	Post         runtime.Vector
}

// Actor is the agent type of most trees.
type Actor struct {
	Buddy *Actor
	Traits

	level  int32
	morale float64
	stage  *stage
	id     uint64
}

func (a *Actor) Level() int32        { a.note("Level"); return a.level }
func (a *Actor) SetLevel(n int32)    { a.note("SetLevel", n); a.level = n }
func (a *Actor) GetMorale() float64  { return a.morale }
func (a *Actor) SetMorale(f float64) { a.note("SetMorale", f); a.morale = f }

func (a *Actor) Act(id int32) runtime.Status        { return answer[runtime.Status](a, "Act", id) }
func (a *Actor) Try(id int) (runtime.Status, error) { return attempt[runtime.Status](a, "Try", id) }
func (a *Actor) Code() int                          { return a.stage.wideStatus(a) }
func (a *Actor) Check(id int32) bool                { return answer[bool](a, "Check", id) }
func (a *Actor) Ask() (bool, error)                 { return attempt[bool](a, "Ask") }
func (a *Actor) Toggle(on Switch) Switch            { return answer[Switch](a, "Toggle", on) }
func (a *Actor) Num() int32                         { return answer[int32](a, "Num") }
func (a *Actor) Guess() (int32, error)              { return attempt[int32](a, "Guess") }
func (a *Actor) Broad(n int) int                    { return answer[int](a, "Broad", n) }
func (a *Actor) Pay(g Gold) Gold                    { return answer[Gold](a, "Pay", g) }
func (a *Actor) Promote(r Rank) Rank                { return answer[Rank](a, "Promote", r) }
func (a *Actor) Score() Points                      { return answer[Points](a, "Score") }
func (a *Actor) Small(n int8) int8                  { return answer[int8](a, "Small", n) }
func (a *Actor) Padded(n int64) int64               { return answer[int64](a, "Padded", n) }
func (a *Actor) Large(n int64) int64                { return answer[int64](a, "Large", n) }
func (a *Actor) Natural(n uint32) uint32            { return answer[uint32](a, "Natural", n) }
func (a *Actor) Vast(n uint64) uint64               { return answer[uint64](a, "Vast", n) }
func (a *Actor) Real() float32                      { return answer[float32](a, "Real") }
func (a *Actor) Finer(f float64) float64            { return answer[float64](a, "Finer", f) }
func (a *Actor) Precise(f float64) float64          { return answer[float64](a, "Precise", f) }
func (a *Actor) Lag(d time.Duration) time.Duration  { return answer[time.Duration](a, "Lag", d) }
func (a *Actor) Text() string                       { return answer[string](a, "Text") }
func (a *Actor) Feel(g Gait) Mood                   { return answer[Mood](a, "Feel", g) }
func (a *Actor) Items() []int32                     { return answer[[]int32](a, "Items") }
func (a *Actor) Where() Spot                        { return answer[Spot](a, "Where") }
func (a *Actor) Aim() runtime.Vector                { return answer[runtime.Vector](a, "Aim") }
func (a *Actor) Sum(terms ...int32) int32           { return answer[int32](a, "Sum", terms) }
func (a *Actor) Go(to Spot) runtime.Status          { return answer[runtime.Status](a, "Go", to) }
func (a *Actor) Judge(n int32) runtime.Status       { return answer[runtime.Status](a, "Judge", n) }
func (a *Actor) JudgeWide(n int) runtime.Status     { return answer[runtime.Status](a, "JudgeWide", n) }
func (a *Actor) JudgeFlag(b bool) runtime.Status    { return answer[runtime.Status](a, "JudgeFlag", b) }
func (a *Actor) JudgeReal(f float32) runtime.Status { return answer[runtime.Status](a, "JudgeReal", f) }
func (a *Actor) Conclude() runtime.Status           { return answer[runtime.Status](a, "Conclude") }
func (a *Actor) Peek(f *float32)                    { a.called("Peek", *f) }
func (a *Actor) Mark(n int32)                       { a.called("Mark", n) }
func (a *Actor) Heal(by Points, s Share, as Label)  { a.called("Heal", by, s, as) }
func (a *Actor) Take(items []int)                   { a.called("Take", items) }
func (a *Actor) Greet(other *Actor)                 { a.called("Greet", other.String()) }
func (a *Actor) Grow(n *int)                        { *n = answer[int](a, "Grow", *n) }
func (a *Actor) Insist() error                      { _, err := attempt[bool](a, "Insist"); return err }
func (a *Actor) Friend() *Actor                     { a.called("Friend"); return a.stage.anyActor() }
func (a *Actor) Meddle() runtime.Status             { a.stage.meddle(a); return a.Conclude() }
func (a *Actor) Position() runtime.Vector           { return a.Post }
func (a *Actor) Facing() runtime.Vector             { return runtime.Vector{X: 1} }
func (a *Actor) StopMoving()                        { a.called("StopMoving") }
func (a *Actor) StopRotating()                      { a.called("StopRotating") }
func (a *Actor) StopAnimation(name string)          { a.called("StopAnimation", name) }
func (a *Actor) StopTask(name string)               { a.called("StopTask", name) }
func (a *Actor) IsAnimating(name string) bool       { return answer[bool](a, "IsAnimating", name) }
func (a *Actor) RunService(service runtime.Service) {
	a.called("RunService", service.Name, service.Tree, service.Key)
}

func (a *Actor) Swap(n *int32, f *float32) bool {
	*n, *f = answer[int32](a, "Swap", *n, *f), float32(*n)
	return *n > 1
}

func (a *Actor) Mix(n int, f float64, b bool, text string) runtime.Status {
	return answer[runtime.Status](a, "Mix", n, f, b, text)
}

func (a *Actor) MoveToward(target runtime.Vector, radius float32) runtime.Status {
	return answer[runtime.Status](a, "MoveToward", target, radius)
}

func (a *Actor) RotateToward(target runtime.Vector) runtime.Status {
	return answer[runtime.Status](a, "RotateToward", target)
}

func (a *Actor) StartAnimation(name string, looping bool) bool {
	return answer[bool](a, "StartAnimation", name, looping)
}

func (a *Actor) RunTask(name, data string, first bool) runtime.Status {
	return answer[runtime.Status](a, "RunTask", name, data, first)
}

// Understudy is a subtype that overrides methods and an accessor, and whose Actor is not at its start.
type Understudy struct {
	Nerves int32
	Actor
}

func (u *Understudy) Act(id int32) runtime.Status { u.note("as understudy"); return u.Actor.Act(id) }
func (u *Understudy) Check(id int32) bool         { u.note("as understudy"); return u.Actor.Check(id) }
func (u *Understudy) Num() int32                  { return u.Nerves + u.Actor.Num() }
func (u *Understudy) Level() int32                { u.note("as understudy"); return u.Actor.Level() }
func (u *Understudy) Prompt() runtime.Status      { return answer[runtime.Status](&u.Actor, "Prompt") }
