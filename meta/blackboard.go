package meta

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
)

// KeyOwner is the owner of an operand that is a key of the tree's blackboard. No instance or variable can have its name.
const KeyOwner = "@Key"

// Blackboard is a set of keys that trees share. An agent has one value for each key, whichever tree it is running.
type Blackboard struct {
	About
	// Base names the blackboard whose keys this one inherits.
	Base string
	// Keys holds only what this blackboard declares.
	Keys []*Key

	// Parent is set by Link; it is nil for a blackboard with no base.
	Parent *Blackboard

	keys *index[*Key]
}

// Key is a variable of a blackboard. Of its Member it uses the names, type, default and range.
type Key struct {
	Member
	// Category groups keys in lists.
	Category string
	// Synced gives the key one value for all agents of a world.
	Synced bool

	// Blackboard is the one that declares the key. It is set by Link.
	Blackboard *Blackboard
}

// Blackboard returns the blackboard with the given name, or nil.
func (m *Meta) Blackboard(name string) *Blackboard { return m.blackboards.find(m.Blackboards, name) }

// Key returns the key with the given name, inherited or own, or nil. b may be nil.
func (b *Blackboard) Key(name string) *Key {
	if b == nil {
		return nil
	}
	if inherited := b.Parent.Key(name); inherited != nil {
		return inherited
	}
	return b.keys.find(b.Keys, name)
}

// Is reports whether the blackboard is ancestor or inherits from it. b may be nil.
func (b *Blackboard) Is(ancestor *Blackboard) bool {
	return b != nil && (b == ancestor || b.Parent.Is(ancestor))
}

// AllKeys lists the keys, those of ancestors first. b may be nil.
func (b *Blackboard) AllKeys() []*Key {
	if b == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Concat(b.Parent.AllKeys(), b.Keys), func(k *Key) bool { return b.Key(k.Name) != k })
}

// The types that Espalier adds to behaviac's.
var (
	// Vector is a point or direction in space.
	Vector = &Type{Kind: KindStruct, Name: "espalier::Vector", Struct: &Struct{
		About: About{
			Name: "espalier::Vector", DisplayName: "Vector",
			Go: GoBinding{Package: "github.com/espalier-bt/espalier/runtime", Name: "Vector"},
		},
		Origin: Origin{Implemented: true}, Fields: []*Member{axis("x"), axis("y"), axis("z")},
	}}
	// Object holds anything of the game's, or null.
	Object = &Type{Kind: KindObject, Name: "espalier::Object", Struct: &Struct{
		About: About{Name: "espalier::Object", DisplayName: "Object"}, Origin: Origin{Implemented: true}, ByReference: true,
	}}
)

func axis(name string) *Member {
	return &Member{About: About{Name: name, Go: GoBinding{Field: strings.ToUpper(name)}}, Spelling: Float.Name, Type: Float, Public: true}
}

// KeyTypes lists what a key can hold: the usual built-in types, then enums, structs and agents.
func (m *Meta) KeyTypes() []*Type {
	return append([]*Type{Bool, Int, Float, String, Vector, Object}, m.declared...)
}

// Axes returns the places of x, y and z among a struct's fields, with -1 for a
// missing one. ok is set if the struct is a point: it has numbers for two or three of them.
func (t *Type) Axes() (fields [3]int, ok bool) {
	if t.Kind != KindStruct {
		return fields, false
	}
	found := 0
	for i, name := range []string{"x", "y", "z"} {
		fields[i] = slices.IndexFunc(t.Struct.Fields, func(f *Member) bool { return strings.EqualFold(f.Name, name) && f.Type.Kind.IsNumber() })
		found += min(fields[i]+1, 1)
	}
	return fields, found >= 2
}

func (l *linker) linkBlackboard(b *Blackboard) {
	if l.visits[&b.About] != unvisited {
		return
	}
	l.visits[&b.About], b.Parent, b.keys = visiting, nil, indexOf(b.Keys)
	if b.Name == "" {
		l.report(diag.Error, "unnamed", &b.About, diag.Say("a blackboard has no name"))
	} else if l.Blackboard(b.Name) != b {
		l.report(diag.Warning, "duplicate", &b.About, diag.Say("%s is declared twice; the first counts", b.Name))
	}
	switch base := l.Blackboard(b.Base); {
	case b.Base == "":
	case base == nil:
		l.report(diag.Warning, "unknown-blackboard", &b.About, diag.Say("the parent %s of the blackboard %s is not declared", b.Base, b.Name))
	case l.visits[&base.About] == visiting:
		l.report(diag.Error, "type-cycle", &b.About, diag.Say("%s derives from itself", b.Name))
	default:
		if l.linkBlackboard(base); l.mayDerive(&b.About, &base.About) {
			b.Parent = base
		}
	}
	for _, k := range b.Keys {
		k.Blackboard, k.Key, k.Type = b, k, l.resolve(&k.About, k.Spelling)
		if b.Key(k.Name) != k {
			l.report(diag.Warning, "duplicate", &k.About, diag.Say("%s is declared twice; the first counts", b.Name+"::"+k.Name))
		} else if _, err := k.DefaultValue(); err != nil {
			l.report(diag.Warning, "bad-default", &k.About, diag.Say("the default of %s: %s", k.Name, diag.Because(err)))
		}
	}
	l.visits[&b.About] = visited
}

func (b *Blackboard) attributes() []attribute {
	return append([]attribute{text("Name", &b.Name), text("Parent", &b.Base).ifSet()}, b.labels()...)
}

func (k *Key) attributes() []attribute {
	return slices.Concat([]attribute{text("Name", &k.Name), text("Type", &k.Spelling), text("Default", &k.Default).ifSet()}, k.labels(), []attribute{
		text("Category", &k.Category).ifSet(), flag("Synced", &k.Synced).ifSet(),
		text("RangeMin", &k.Min).ifSet(), text("RangeMax", &k.Max).ifSet(), text(silencedAttribute, &k.Silenced).ifSet(),
	})
}
