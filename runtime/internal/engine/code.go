package engine

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// Code is what has been generated for one tree and one struct.
type Code struct {
	// Outline is the digest of all that the code assumes of the compiled tree.
	Outline string
	// Agent is nil if the code serves any struct. State, if any, holds the node
	// states and locals that the code uses; the engine keeps them there too.
	Agent, State reflect.Type
	Members      []Member
	// Visits are by the index of a node, and Operations by the number of one.
	Visits, Operations map[int]func(*Tick) Status
}

// Member says which Go field or plain method stands for a property or method.
type Member struct {
	Name, Field, Method string
	// Fallible is set on a method whose last result is an error.
	Fallible bool
}

// UseCode gives the library generated code, by the hash of its tree. It comes before the library's first use.
func (l *Library) UseCode(codeOf func(hash string) []Code) { l.codeOf = codeOf }

// linkage is what a compiler knows of the code for its tree.
type linkage struct {
	*Code
	recording
	// state is the offset of Code.State in an instance, and slots those of its fields in it.
	state uintptr
	slots map[string]reflect.StructField
	// fields and methods hold the names of Code.Members.
	fields, methods map[string]bool
}

func newLinkage(code *Code) *linkage {
	l := &linkage{Code: code, slots: map[string]reflect.StructField{}, fields: map[string]bool{}, methods: map[string]bool{}}
	for _, m := range code.Members {
		if m.Field != "" {
			l.fields[m.Name] = true
		} else {
			l.methods[m.Name] = true
		}
	}
	return l
}

func (c *compiler) findCode() {
	if c.codeOf == nil || c.code != nil {
		return
	}
	all := c.codeOf(c.program.text.hash())
	i := slices.IndexFunc(all, func(code Code) bool { return code.Agent == c.class.Go })
	if i < 0 {
		i = slices.IndexFunc(all, func(code Code) bool { return code.Agent == nil })
	}
	if i < 0 {
		c.program.interpreted = diag.Say("no code was generated for this version of the tree and the type %s", c.class.Agent.Name)
		return
	}
	c.code = newLinkage(&all[i])
	if state := c.code.State; state != nil {
		c.code.state = c.program.instance.Add(state)
		for field := range state.Fields() {
			c.code.slots[field.Name] = field
		}
	}
}

// The fields of a generated state struct start with these, and end with the index of a node or local.
const (
	StateField    = "state"
	PositionField = "at"
	BookmarkField = "resume"
	PassesField   = "passes"
	LocalField    = "local"
)

// adopt returns the offset of a field of the generated state struct, if there is one that fits.
func (c *compiler) adopt(name string, number int, t reflect.Type) (offset uintptr, found bool) {
	if c.code == nil {
		return 0, false
	}
	field, found := c.code.slots[name+strconv.Itoa(number)]
	return c.code.state + field.Offset, found && field.Type.Kind() == t.Kind()
}

// share is remember for what generated code may use too.
func share[T Status | index | int64](c *compiler, name string, n *node) slot[T] {
	t := reflect.TypeFor[T]()
	offset, found := c.adopt(name, int(n.index), t)
	if !found {
		return remember[T](c)
	}
	c.forgetOnReset(span{offset, t.Size()})
	return slot[T](offset)
}

// joinForgotten makes few spans of the many that a generated struct leaves.
func (c *compiler) joinForgotten() {
	spans := c.program.forgotten
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.offset, b.offset) })
	c.program.forgotten = nil
	for _, s := range spans {
		c.forgetOnReset(s)
	}
}

// mayHaveLifeCycle reports whether generated code was written without knowing that a method is a plain one.
func (c *compiler) mayHaveLifeCycle(o meta.Operand) bool {
	return c.code != nil && o.CanBeQueued() && !c.code.methods[o.Method.Name]
}

// linkCode lets the generated code run the tree, if all that it assumes is so.
func (c *compiler) linkCode() {
	p, outline := c.program, c.outline()
	c.joinForgotten()
	if outline.Digest() != c.code.Outline {
		p.interpreted = diag.Say("its code was generated for other types or subtrees, or by another version of Espalier")
		return
	}
	for _, m := range c.code.Members {
		if !c.isBoundAs(m) {
			p.interpreted = diag.Say("%s is not bound to %s as its code assumes", m.Name, m.Field+m.Method)
			return
		}
	}
	for _, v := range outline.Variables {
		locate := c.locator(v)
		if p.variables = append(p.variables, locate); locate == nil {
			p.interpreted = diag.Say("its code assumes that the runtime stores %s, but the game does", v.Member.Name)
			return
		}
	}
	for i, visit := range c.code.Visits {
		p.nodes[i].generated, p.nodes[i].light = visit, false
	}
	p.isGenerated = true
}

var durationType = reflect.TypeFor[time.Duration]()

func (c *compiler) isBoundAs(m Member) bool {
	isDuration := func(s *host.Shape) bool { return s != nil && s.Go == durationType }
	if m.Field != "" {
		return slices.ContainsFunc(c.class.Properties, func(p *host.Property) bool {
			return p.Member.Name == m.Name && p.Field == m.Field && p.Home == host.InSelf && !isDuration(p.Shape)
		})
	}
	return slices.ContainsFunc(c.class.Methods, func(bound *host.Method) bool {
		return bound.Declared.Name == m.Name && bound.GoName == m.Method && bound.Fallible == m.Fallible && !isDuration(bound.Result) &&
			!slices.ContainsFunc(bound.Params, func(p host.Param) bool { return isDuration(p.Shape) })
	})
}

// locator returns nil unless the runtime stores the variable, as generated code expects.
func (c *compiler) locator(v Variable) func(*run) host.Pointer {
	if v.Member.Key != nil {
		key := c.types.Key(v.Member.Key)
		return func(r *run) host.Pointer { return r.agent.key(key, access(v.Written)).At }
	}
	switch p := c.class.Properties[v.Member.Place()]; {
	case p.Home == host.InStatics:
		return func(r *run) host.Pointer { return host.Add(r.world.statics, p.Offset) }
	case p.Home == host.InStored:
		return func(r *run) host.Pointer { return host.Add(r.agent.stored, p.Offset) }
	case c.class.IsStub():
		return func(r *run) host.Pointer { return host.Add(r.agent.self, p.Offset) }
	}
	return nil
}

// Verify loads trees as Load does, and lists those that a bound struct would interpret, with the reason.
func (l *Library) Verify(trees []string) error {
	if err := l.Load(trees); err != nil {
		return err
	}
	var all diag.List
	e := l.newest.Load()
	for _, name := range trees {
		classes, _ := e.runners(name) // Load has reported the errors
		for _, class := range classes {
			if root, err := e.load(name, class); err == nil && !class.IsStub() {
				all = append(all, root.whyInterpreted()...)
			}
		}
	}
	return distinct(all).Err()
}

func (p *program) whyInterpreted() (reasons diag.List) {
	for _, p := range p.withNeeds() {
		if why := p.interpreted; !p.isGenerated && !p.unfit && !IsMade(p.name) {
			if why.IsZero() {
				why = diag.Say("the library has no generated code")
			}
			reasons = append(reasons, diag.Diagnostic{
				Code: "interpreted", File: p.file, Message: diag.Say("the tree is interpreted: %s", why), Fix: diag.Say("export the Go code again"),
			})
		}
	}
	return reasons
}
