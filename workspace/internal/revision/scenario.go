package revision

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/textfile"
)

// Trees is what a scenario's names depend on besides the meta.
type Trees interface {
	// Scope returns that of a tree, and the task that it takes its arguments as, or nil.
	Scope(tree string) (scope meta.Scope, task *meta.Method)
	// Name returns what a tree is to be called.
	Name(tree string) string
	// Local returns what a tree's local is to be called, and its type, which is nil if there is no such local.
	Local(tree, name string) (string, *meta.Type)
}

// Unchanged is the revision of a meta that stays as it is.
func Unchanged(m *meta.Meta) *Revision { return &Revision{Old: m, New: m} }

// Scenario restates a scenario's file, and keeps its encoding, layout and comments. What it cannot read, it leaves.
func (r *Revision) Scenario(data []byte, trees Trees) []byte {
	text, charset, err := textfile.Decode(data)
	if err != nil {
		return data
	}
	root, err := hujson.Parse(append(bytes.Clone(text), '\n')) // a line comment needs its end
	if err != nil {
		return data
	}
	s := &scenario{Revision: r, trees: trees, tree: textOf(member(&root, "tree"))}
	s.scope, _ = trees.Scope(s.tree)
	if agent := r.Old.Agent(textOf(member(&root, "agent"))); agent != nil {
		s.scope.Agent = agent
	}
	reword(member(&root, "tree"), trees.Name)
	reword(member(&root, "agent"), r.TypeName)
	s.stubs(member(&root, "stubs"))
	s.checks(member(&root, "checks"))
	for _, step := range items(member(&root, "steps")) {
		s.step(step)
	}
	return charset.Encode(bytes.TrimSuffix(root.Pack(), []byte("\n")))
}

type scenario struct {
	*Revision
	trees Trees
	// tree is the scenario's own, by its old name.
	tree  string
	scope meta.Scope
}

func (s *scenario) step(step *hujson.Value) {
	s.stubs(member(step, "stubs"))
	s.checks(member(step, "checks"))
	for _, forcing := range items(member(step, "force")) {
		reword(member(forcing, "tree"), s.trees.Name)
	}
	expect := member(step, "expect")
	for _, variables := range []*hujson.Value{member(step, "set"), member(expect, "vars"), member(expect, "values")} {
		for _, m := range members(variables) {
			s.variable(&m.Name, &m.Value)
		}
	}
	for list, name := range map[string]string{"fire": "event", "push": "command"} {
		for _, order := range items(member(step, list)) {
			callee := s.callee(textOf(member(order, name)))
			reword(member(order, name), func(string) string { return callee.name })
			s.arguments(member(order, "args"), callee)
		}
	}
	for _, call := range slices.Concat(items(member(step, "remove")), items(member(expect, "calls")), items(member(expect, "queue"))) {
		reword(call, s.call)
	}
}

func (s *scenario) checks(list *hujson.Value) {
	for _, check := range items(list) {
		reword(member(check, "tree"), s.trees.Name)
		reword(member(check, "call"), s.call)
		s.variable(member(check, "var"), member(check, "value"))
	}
}

// callee is a method, custom node or tree as a scenario calls it.
type callee struct {
	name     string
	old, now []*meta.Param
	result   *meta.Type
}

// callee looks where the runtime would: on the agent, then among what else can be called or queued.
func (s *scenario) callee(name string) callee {
	owners := []*meta.Agent{s.scope.Agent}
	if !meta.IsGameCall(name) {
		owners = append(owners, s.Old.Agents...)
	}
	for i, owner := range owners {
		if owner != nil && s.Method(owner.Method(name)) != nil {
			old := owner.Method(name)
			return callee{s.Method(old).Name, old.Params, s.Method(old).Params, old.Result}
		}
		if at := slices.IndexFunc(s.Old.Nodes, func(n *meta.Node) bool { return n.Name == name && s.Node(n) != nil }); i == 0 && at >= 0 {
			old := s.Old.Nodes[at]
			return callee{s.Node(old).Name, old.Params, s.Node(old).Params, nil}
		}
	}
	if _, task := s.trees.Scope(name); s.Method(task) != nil {
		return callee{s.trees.Name(name), task.Params, s.Method(task).Params, nil}
	}
	return callee{name: s.trees.Name(name)}
}

// call restates a name, or a call with its literals.
func (s *scenario) call(text string) string {
	name, rest, hasArguments := strings.Cut(text, "(")
	c := s.callee(name)
	if !hasArguments {
		return c.name
	}
	given := meta.SplitArguments(strings.TrimSuffix(rest, ")"))
	if len(given) != len(c.old) {
		return c.name + "(" + rest
	}
	args := make([]string, len(c.now))
	for i, from := range origins(s.Revision, c.old, c.now) {
		if args[i] = c.now[i].DefaultValue().Exact(); from < 0 {
			continue
		}
		if value, err := meta.ParseValue(c.old[from].Type, given[from]); err != nil || value.Type().Kind.IsReference() {
			args[i] = s.label(c.old[from].Type, given[from])
		} else if restated, fits := s.Value(value, c.now[i].Type); fits && restated.Exact() == value.Exact() {
			args[i] = given[from]
		} else if fits {
			args[i] = restated.Exact()
		}
	}
	return c.name + "(" + strings.Join(args, ",") + ")"
}

// label restates what stands for a reference. That of an agent is the name of its type.
func (s *scenario) label(t *meta.Type, text string) string {
	if t.Kind == meta.KindAgent {
		return s.TypeName(text)
	}
	return text
}

func (s *scenario) arguments(list *hujson.Value, c callee) {
	given := items(list)
	if list == nil || len(given) != len(c.old) || len(c.old)+len(c.now) == 0 {
		return
	}
	args := make([]hujson.Value, len(c.now))
	for i, from := range origins(s.Revision, c.old, c.now) {
		if i < len(given) {
			args[i].BeforeExtra = given[i].BeforeExtra
		} else if i > 0 {
			args[i].BeforeExtra = []byte(" ")
		}
		if args[i].Value = zeroJSON(c.now[i].DefaultValue()); from >= 0 {
			s.value(given[from], c.old[from].Type)
			args[i].Value, args[i].AfterExtra = given[from].Value, given[from].AfterExtra
		}
	}
	if array, ok := list.Value.(*hujson.Array); ok {
		array.Elements = args
	}
}

func (s *scenario) stubs(stubs *hujson.Value) {
	for _, stub := range members(stubs) {
		name, _, _ := strings.Cut(textOf(&stub.Name), "(")
		reword(&stub.Name, s.call)
		if result := s.callee(name).result; result != nil && items(&stub.Value) != nil {
			s.value(&stub.Value, meta.VectorOf(result))
		} else if result != nil {
			s.value(&stub.Value, result)
		}
	}
}

func (s *scenario) variable(label, value *hujson.Value) {
	name := textOf(label)
	board, old := "", s.scope.Variable(name)
	if at := strings.LastIndex(name, "::"); at >= 0 {
		board, name = name[:at], name[at+2:]
	}
	for _, b := range s.Old.Blackboards {
		if key := b.Key(name); key != nil && (b.Name == board || old == nil && board == "") {
			old = &key.Member
		}
	}
	if now := heir(s.Revision, old); now != nil {
		s.value(value, old.Type)
		reword(label, func(string) string { return strings.TrimPrefix(s.BlackboardName(board)+"::"+now.Name, "::") })
	} else if old == nil && board == "" {
		s.local(label, value)
	}
}

// local restates one of the scenario's tree, or one that is given as "tree:local".
func (s *scenario) local(label, value *hujson.Value) {
	tree, name, qualified := strings.Cut(textOf(label), ":")
	prefix := s.trees.Name(tree) + ":"
	if !qualified {
		tree, name, prefix = s.tree, tree, ""
	}
	if renamed, t := s.trees.Local(tree, name); t != nil {
		s.value(value, t)
		reword(label, func(string) string { return prefix + renamed })
	}
}

// value restates the names inside a JSON value.
func (s *scenario) value(v *hujson.Value, t *meta.Type) {
	switch t.Kind {
	case meta.KindEnum:
		if item := heir(s.Revision, t.Enum.Item(textOf(v))); item != nil {
			reword(v, func(string) string { return item.Name })
		}
	case meta.KindAgent:
		reword(v, s.TypeName)
	case meta.KindVector:
		for _, item := range items(v) {
			s.value(item, t.Item)
		}
	case meta.KindStruct:
		for _, m := range members(v) {
			at := slices.IndexFunc(t.Struct.Fields, func(f *meta.Member) bool { return f.Name == textOf(&m.Name) })
			if at >= 0 && heir(s.Revision, t.Struct.Fields[at]) != nil {
				s.value(&m.Value, t.Struct.Fields[at].Type)
				reword(&m.Name, func(string) string { return heir(s.Revision, t.Struct.Fields[at]).Name })
			}
		}
	}
}
