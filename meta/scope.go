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

	locals *index[*Member]
}

// Indexed returns the scope, made quick to search however many locals it has now.
func (s Scope) Indexed() Scope {
	s.locals = indexOf(s.Locals)
	return s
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
			return Operand{Form: Constant, Type: want, Value: v, Stale: passedOver(want, literal)}, nil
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
	return Operand{Form: Constant, Type: t, Value: v, Stale: passedOver(t, literal)}, nil
}

func (s Scope) parseVariable(text string) (Operand, error) {
	head, index, indexed := strings.Cut(text, "[")
	space := strings.LastIndexByte(head, ' ')
	if space < 0 {
		return Operand{}, blameWidth(text, diag.Say("%q is not a constant, variable or call", text))
	}
	o, err := s.findVariable(parsePath(head[space+1:]))
	if err == nil && indexed {
		return s.parseIndex(o, index)
	}
	return o, err
}

// findKey goes by the key's bare name, so that it survives a move to a parent.
func (s Scope) findKey(name string) (Operand, error) {
	switch key := s.Blackboard.Key(name); {
	case s.Blackboard == nil:
		return Operand{}, diag.Say("%s is a key, but the tree has no blackboard", name)
	case key == nil:
		return Operand{}, unknownName(diag.Say("the blackboard %s has no key %s", s.Blackboard.Name, name), name, s.crowd(nil), s.Blackboard.AllKeys)
	default:
		return s.withVariable(Operand{}, &key.Member), nil
	}
}

func (s Scope) findVariable(p path) (Operand, error) {
	name := p.name
	if p.owner == KeyOwner {
		return s.findKey(name)
	}
	o, owner, err := s.findOwner(p, func(a *Agent) bool { return a.Member(name) != nil })
	if err != nil {
		return Operand{}, err
	}
	variable := owner.Member(name)
	if o.Owner == Self {
		variable = s.Variable(name)
	}
	if variable == nil {
		return Operand{}, unknownName(diag.Say("%s has no variable %s", owner.Name, name), name, s.crowd(owner), func() []*Member { return s.variablesOf(o.Owner, owner) })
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
		if local := s.locals.find(s.Locals, name); local != nil {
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

func (s Scope) parseIndex(o Operand, text string) (Operand, error) {
	text, closed := strings.CutSuffix(text, "]")
	if !closed || strings.Count(text, "[") > maxNesting {
		return Operand{}, diag.Say("the index of %s is not written as [index]", o.Variable.Name)
	}
	index, err := s.parseArgument(text, Int)
	return withIndex(o, index, err)
}

// withIndex picks an item of a variable. err is that of reading the index.
func withIndex(o, index Operand, err error) (Operand, error) {
	if o.Type.Kind != KindVector {
		return Operand{}, diag.Say("%s is not a list, so it has no items", o.Variable.Name)
	}
	if err == nil && (index.Form == Unset || !index.Type.Kind.IsInteger()) {
		err = diag.Say("it is not a whole number")
	}
	if err != nil {
		return Operand{}, diag.Say("index of %s: %s", o.Variable.Name, diag.Because(err))
	}
	o.Type, o.Index = o.Type.Item, &index
	return o, nil
}

// path is how an operand names a variable or method.
type path struct{ owner, class, name string }

// parsePath reads "owner.Class::name".
func parsePath(text string) path {
	owner, full, ok := strings.Cut(text, ".")
	if !ok {
		owner, full = Self, text
	}
	class, name := splitName(full)
	return path{owner, class, name}
}

// findOwner returns an operand with the owner filled in, and the type on which to look the name up.
func (s Scope) findOwner(p path, has func(*Agent) bool) (o Operand, owner *Agent, err error) {
	if o, owner, err = s.owner(p.owner); err != nil {
		return o, nil, err
	}
	switch written := s.Meta.Agent(p.class); {
	case written == nil && p.class != "":
		o.Stale = diag.Say("the type %s no longer exists; %s is read as that of %s", p.class, p.name, owner.Name)
	case written != nil && p.owner != Self && written.Is(owner) && !has(owner):
		owner = written // a variable may hold a subclass of its declared type
	}
	return o, owner, nil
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
	head, args, _ := strings.Cut(text, "(")
	args, closed := strings.CutSuffix(args, ")")
	if !closed {
		return Operand{}, blameWidth(text, diag.Say("the call %s has no closing bracket", text))
	}
	o, err := s.findMethod(parsePath(head))
	if err != nil {
		return Operand{}, err
	}
	texts := SplitArguments(args)
	if params := o.Method.Params; args == "" && len(params) == 1 && params[0].Type.Kind == KindChar {
		texts = []string{""}
	}
	if err := decimalComma(o.Method, texts); err != nil {
		return Operand{}, err
	}
	if len(texts) < len(o.Method.Params) && strings.Contains(args, `"，`) { // or two strings would be read as one
		return Operand{}, blameWidth(args, diag.Say("%s takes %d arguments, but is given %d", o.Method.Name, len(o.Method.Params), len(texts)))
	}
	return withArguments(o, len(texts), func(i int, want *Type) (Operand, error) { return s.parseArgument(texts[i], want) })
}

func (s Scope) findMethod(p path) (Operand, error) {
	o, owner, err := s.findOwner(p, func(a *Agent) bool { return a.Method(p.name) != nil })
	if err != nil {
		return Operand{}, err
	}
	method := owner.Method(p.name)
	if method == nil {
		return Operand{}, unknownName(diag.Say("%s has no method %s", owner.Name, p.name), p.name, s.crowd(owner), owner.AllMethods)
	}
	return withMethod(o, method), nil
}

// withArguments replaces a call's defaults with the arguments that it is given.
func withArguments(o Operand, given int, read func(i int, want *Type) (Operand, error)) (_ Operand, err error) {
	method := o.Method
	if given != len(method.Params) {
		o.Stale = diag.Say("%s takes %d arguments, but is given %d", method.Name, len(method.Params), given)
	}
	for i := range min(given, len(method.Params)) {
		if o.Args[i], err = read(i, o.ParamType(i)); err != nil {
			return Operand{}, diag.Say("argument %s of %s: %s", method.Params[i].Name, method.Name, diag.Because(err))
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

// SplitArguments cuts what stands between a call's brackets at the commas outside quotes. Every quote toggles, as in behaviac.
func SplitArguments(text string) []string {
	if text == "" {
		return nil
	}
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
	if err != nil {
		return Operand{}, err
	}
	return Operand{Form: Constant, Type: t, Value: v, Stale: passedOver(t, text)}, nil
}

func zeroFields(t *Type) (fields []Operand) {
	for _, zero := range Zero(t).Items() {
		fields = append(fields, ConstantOf(zero))
	}
	return fields
}

func (s Scope) parseRecord(text string, t *Type) (Operand, error) {
	fields := zeroFields(t)
	err := eachField(t.Struct, text, func(i int, text string) (err error) {
		fields[i], err = s.parseArgument(text, t.Struct.Fields[i].Type)
		return err
	})
	if err != nil {
		return Operand{}, err
	}
	record := RecordOf(t, fields)
	record.Stale = passedOver(t, text)
	return record, nil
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
