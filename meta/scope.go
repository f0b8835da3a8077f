package meta

import (
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
)

// Scope is what the operands of one tree can name.
type Scope struct {
	Meta *Meta
	// Agent is the tree's agent type; nil if it has none, when only constants parse.
	Agent *Agent
	// Locals have Local and Type set.
	Locals []*Member
	// Blackboard is nil if the tree has none.
	Blackboard *Blackboard
}

// Parse reads an operand and resolves it by its bare names: the types and
// classes in the text are not trusted, since files keep them after the meta has
// moved on. A constant is read as a want if it can be, and otherwise, or if
// want is nil, as the type that it names. The error is a [diag.Text].
func (s Scope) Parse(text string, want *Type) (Operand, error) {
	if rest, ok := strings.CutPrefix(text, "const "); ok {
		return s.parseConstant(rest, want)
	}
	switch text = strings.TrimSpace(text); {
	case text == "" || text == UnsetText:
		return Operand{}, nil
	case strings.Contains(text, "("):
		return s.parseCall(text)
	}
	return s.parseVariable(text)
}

func (s Scope) parseConstant(text string, want *Type) (Operand, error) {
	typeName, literal, _ := strings.Cut(text, " ")
	if want != nil {
		if v, err := ParseValue(want, literal); err == nil {
			return Operand{Form: Constant, Type: want, Value: v}, nil
		}
	}
	t := s.Meta.Type(typeName)
	if t.Kind == KindUnknown {
		return Operand{}, diag.Say("the type %s is not declared", typeName)
	}
	v, err := ParseValue(t, literal)
	if err != nil {
		return Operand{}, err
	}
	return Operand{Form: Constant, Type: t, Value: v}, nil
}

func (s Scope) parseVariable(text string) (Operand, error) {
	head, index, indexed := strings.Cut(text, "[")
	space := strings.LastIndexByte(head, ' ')
	if space < 0 {
		return Operand{}, diag.Say("%q is not a constant, variable or call", text)
	}
	find := s.findVariable
	if strings.HasPrefix(head[space+1:], KeyOwner+".") {
		find = s.findKey
	}
	o, err := find(head[space+1:])
	if err == nil && indexed {
		return s.withIndex(o, index)
	}
	return o, err
}

// findKey goes by the key's bare name, so that it survives a move to a parent.
func (s Scope) findKey(path string) (Operand, error) {
	_, name := splitName(strings.TrimPrefix(path, KeyOwner+"."))
	switch key := s.Blackboard.Key(name); {
	case s.Blackboard == nil:
		return Operand{}, diag.Say("%s is a key, but the tree has no blackboard", name)
	case key == nil:
		return Operand{}, unknownName(diag.Say("the blackboard %s has no key %s", s.Blackboard.Name, name), name, s.Blackboard.AllKeys())
	default:
		return s.withVariable(Operand{}, &key.Member), nil
	}
}

func (s Scope) findVariable(path string) (Operand, error) {
	o, owner, name, err := s.parsePath(path, func(a *Agent, name string) bool { return a.Member(name) != nil })
	if err != nil {
		return Operand{}, err
	}
	variable := owner.Member(name)
	if o.Owner == Self {
		variable = s.Variable(name)
	}
	if variable == nil {
		return Operand{}, unknownName(diag.Say("%s has no variable %s", owner.Name, name), name, s.variablesOf(o.Owner, owner))
	}
	return s.withVariable(o, variable), nil
}

// Variable returns the local, property or key with the given name, or nil. A field of
// the game's type hides a local, which hides a custom property, which hides a key.
func (s Scope) Variable(name string) *Member {
	var member *Member
	if s.Agent != nil {
		member = s.Agent.Member(name)
	}
	if member == nil || member.Custom {
		if local := named(s.Locals, name); local != nil {
			return local
		}
	}
	if key := s.Blackboard.Key(name); member == nil && key != nil {
		return &key.Member
	}
	return member
}

func (s Scope) withVariable(o Operand, v *Member) Operand {
	o.Form, o.Variable, o.Type, o.Class = Variable, v, v.Type, v.Owner
	if v.Local {
		o.Class = s.Agent
	} else if v.Key != nil {
		o.Owner, o.Class = KeyOwner, s.Agent
	}
	return o
}

func (s Scope) withIndex(o Operand, text string) (Operand, error) {
	text, closed := strings.CutSuffix(text, "]")
	switch {
	case !closed || strings.Count(text, "[") > maxNesting:
		return Operand{}, diag.Say("the index of %s is not written as [index]", o.Variable.Name)
	case o.Type.Kind != KindVector:
		return Operand{}, diag.Say("%s is not a list, so it has no items", o.Variable.Name)
	}
	index, err := s.parseArgument(text, Int)
	if err == nil && (index.Form == Unset || !index.Type.Kind.IsInteger()) {
		err = diag.Say("it is not a whole number")
	}
	if err != nil {
		return Operand{}, diag.Say("index of %s: %s", o.Variable.Name, diag.Because(err))
	}
	o.Type, o.Index = o.Type.Item, &index
	return o, nil
}

// parsePath reads "owner.Class::name". It returns an operand with the owner
// filled in, the type on which to look the name up, and the bare name.
func (s Scope) parsePath(path string, has func(*Agent, string) bool) (o Operand, owner *Agent, name string, err error) {
	ownerName, full, ok := strings.Cut(path, ".")
	if !ok {
		ownerName, full = Self, path
	}
	className, name := splitName(full)
	if o, owner, err = s.owner(ownerName); err != nil {
		return o, nil, "", err
	}
	switch written := s.Meta.Agent(className); {
	case written == nil && className != "":
		o.Stale = diag.Say("the type %s no longer exists; %s is read as that of %s", className, name, owner.Name)
	case written != nil && ownerName != Self && written.Is(owner) && !has(owner, name):
		owner = written // a variable may hold a subclass of its declared type
	}
	return o, owner, name, nil
}

func (s Scope) owner(name string) (Operand, *Agent, error) {
	o := Operand{Owner: name}
	if s.Agent == nil {
		return o, nil, diag.Say("the tree has no agent type, so it has no variables or methods")
	}
	if name == Self {
		return o, s.Agent, nil
	}
	if instance := s.Meta.Instance(name); instance != nil {
		if class := s.Meta.Agent(instance.Class); class != nil {
			return o, class, nil
		}
		return o, nil, diag.Say("the type %s of %s is not declared", instance.Class, name)
	}
	if o.Via = s.Variable(name); o.Via != nil && o.Via.Type.Kind == KindAgent {
		return o, o.Via.Type.Agent, nil
	}
	return o, nil, diag.Say("%s is neither an instance nor a variable that holds an agent", name)
}

func (s Scope) parseCall(text string) (Operand, error) {
	path, args, _ := strings.Cut(text, "(")
	args, closed := strings.CutSuffix(args, ")")
	if !closed {
		return Operand{}, diag.Say("the call %s has no closing bracket", text)
	}
	o, owner, name, err := s.parsePath(path, func(a *Agent, name string) bool { return a.Method(name) != nil })
	if err != nil {
		return Operand{}, err
	}
	method := owner.Method(name)
	if method == nil {
		return Operand{}, unknownName(diag.Say("%s has no method %s", owner.Name, name), name, owner.AllMethods())
	}
	o = withMethod(o, method)
	var texts []string
	if args != "" || len(method.Params) == 1 && method.Params[0].Type.Kind == KindChar {
		texts = splitArguments(args)
	}
	if len(texts) != len(method.Params) {
		o.Stale = diag.Say("%s takes %d arguments, but is given %d", name, len(method.Params), len(texts))
	}
	for i, text := range texts[:min(len(texts), len(method.Params))] {
		if o.Args[i], err = s.parseArgument(text, o.ParamType(i)); err != nil {
			return Operand{}, diag.Say("argument %s of %s: %s", method.Params[i].Name, name, diag.Because(err))
		}
	}
	return o, nil
}

// withMethod makes a call that has a default for each argument.
func withMethod(o Operand, method *Method) Operand {
	o.Form, o.Method, o.Type, o.Class = Call, method, method.Result, method.Owner
	o.Args = make([]Operand, len(method.Params))
	for i, p := range method.Params {
		if p.Type.Kind == KindAnyVector || p.Type.Kind == KindAnyItem {
			continue
		}
		o.Args[i] = Operand{Form: Constant, Type: p.Type, Value: p.DefaultValue()}
	}
	return o
}

// splitArguments cuts at commas outside quotes; every quote toggles, as in behaviac.
func splitArguments(text string) []string {
	var args []string
	start, quoted := 0, false
	for i := range len(text) {
		if text[i] == '"' {
			quoted = !quoted
		} else if text[i] == ',' && !quoted {
			args, start = append(args, text[start:i]), i+1
		}
	}
	return append(args, text[start:])
}

// parseArgument reads a variable, or a literal with no type before it.
func (s Scope) parseArgument(text string, t *Type) (Operand, error) {
	trimmed := strings.TrimSpace(text)
	switch {
	case t.Kind != KindString && trimmed == UnsetText, t.Kind != KindChar && trimmed == "":
		return Operand{}, nil
	case strings.HasPrefix(trimmed, "const "):
		return s.Parse(trimmed, t)
	case strings.Contains(trimmed, " ") && !strings.ContainsAny(trimmed[:1], `"{0123456789-`):
		return s.parseVariable(trimmed)
	case t.Kind == KindStruct:
		return s.parseRecord(trimmed, t)
	}
	v, err := ParseValue(t, text)
	return Operand{Form: Constant, Type: t, Value: v}, err
}

func (s Scope) parseRecord(text string, t *Type) (Operand, error) {
	var fields []Operand
	for _, zero := range Zero(t).Items() {
		fields = append(fields, ConstantOf(zero))
	}
	err := eachField(t.Struct, text, func(i int, text string) (err error) {
		fields[i], err = s.parseArgument(text, t.Struct.Fields[i].Type)
		return err
	})
	return RecordOf(t, fields), err
}

// RecordOf makes a struct argument from all its fields in order. If they are all
// constants, so is the result.
func RecordOf(t *Type, fields []Operand) Operand {
	values := make([]Value, len(fields))
	for i, field := range fields {
		if values[i] = field.Value; field.Form != Constant {
			return Operand{Form: Record, Type: t, Args: fields}
		}
	}
	return ConstantOf(ListValue(t, values...))
}
