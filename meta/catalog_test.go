package meta_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/meta"
)

// settings makes a node's settings from a class and "Name=text" pairs.
func settings(t *testing.T, class string, fields ...string) meta.Settings {
	texts := meta.Effect{}
	for _, field := range fields {
		name, text, _ := strings.Cut(field, "=")
		texts[name] = text
	}
	return meta.Settings{Class: meta.ClassNamed(class), Scope: guardScope(t), Lookup: texts.Lookup}
}

func TestEveryClassIsComplete(t *testing.T) {
	for _, class := range meta.Classes() {
		if class.Title == "" || class.Help == "" || meta.ClassNamed(class.SourceName()) != class {
			t.Errorf("%s lacks a title or help, or is not found by its source name", class.Name)
		}
		named := append([]string{}, class.Takes...)
		for _, connector := range class.Connectors {
			named = append(append(named, connector.Accepts...), connector.Wrapper)
		}
		for _, name := range append(named, class.Parent) {
			if name != "" && meta.ClassNamed(name) == nil {
				t.Errorf("%s names the unknown class %s", class.Name, name)
			}
		}
		s := settings(t, class.Name)
		if phrase := s.Phrase(nil); phrase == "" || strings.ContainsAny(phrase, "{?") {
			t.Errorf("a new %s is worded %q", class.Name, phrase)
		}
		for _, field := range class.Fields {
			if field.Kind != meta.OperandField {
				continue
			}
			o, err := s.Operand(field.Name)
			if err == nil {
				err = s.Fits(field, o)
			}
			if err != nil {
				t.Errorf("the default of %s.%s: %v", class.Name, field.Name, err)
			}
		}
	}
}

func TestPhrases(t *testing.T) {
	for want, s := range map[string]meta.Settings{
		"hp < 20":          settings(t, "Condition", "Operator=Less", "Opl=int hp", "Opr=const int 20"),
		"hp == ?":          settings(t, "Condition", "Opl=int hp"),
		"Wait 1.5 s":       settings(t, "Wait", "Time=const float 1500"),
		"Wait 200 ms":      settings(t, "Wait", "Time=const int 200"),
		"Loop forever":     settings(t, "DecoratorLoop"),
		"hp = hp × 2":      settings(t, "Effector", "Operator=Mul", "Opl=int hp", "Opr1=int hp", "Opr2=const int 2"),
		"Fly(…)":           settings(t, "Action", "Method=Self.Guard::Fly(1)"),
		"ai/patrol":        settings(t, "ReferencedBehavior", `ReferenceBehavior=const string "ai/patrol"`),
		"End with Failure": settings(t, "End", "EndStatus=const behaviac::EBTStatus BT_FAILURE"),
	} {
		if got := s.Phrase(nil); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestFits(t *testing.T) {
	for _, c := range []struct {
		s            meta.Settings
		field, cause string
	}{
		{settings(t, "Assignment", "Opl=int rank"), "Opl", "read-only"},
		{settings(t, "Assignment", "Opl=int hp", "Opr=float pace"), "Opr", "the type int is needed"},
		{settings(t, "Assignment", "Opl=int hp", "Opr=float pace", "CastRight=true"), "Opr", ""},
		{settings(t, "Condition", "Opl=float pace", "Opr=const int 2"), "Opr", ""},
		{settings(t, "Condition", `Opl=Say("a",1)`), "Opl", "returns nothing"},
		{settings(t, "Action", "Method=Alarm()"), "Method", "is a task"},
		{settings(t, "WaitFrames", "Frames=float pace"), "Frames", "a whole number is needed"},
		{settings(t, "DecoratorLoop", "Count=VectorLength(vector<int> posts)"), "Count", "a method cannot"},
		{settings(t, "DecoratorIterator", "Opl=int hp", "Opr=vector<int> posts"), "Opr", ""},
	} {
		o, err := c.s.Operand(c.field)
		if err != nil {
			t.Fatal(err)
		}
		if err = c.s.Fits(c.s.Class.Field(c.field), o); (err == nil) != (c.cause == "") || err != nil && !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s in %s.%s: got %v, want %q", o, c.s.Class.Name, c.field, err, c.cause)
		}
	}
}

func TestEffectsRoundTrip(t *testing.T) {
	const text = `2:{Operator=Assign;Opl=Point Self.Guard::at;Opr1="";Opr2=const Point {x=1;tag="|";};}|{Operator=Invalid;Opl="";Opr1="";Opr2="";}`
	effects, err := meta.ParseEffects(text)
	if err != nil || len(effects) != 2 || meta.FormatEffects(effects) != text {
		t.Errorf("got %v, %v", effects, err)
	}
}

func TestCustomNodesJoinTheCatalog(t *testing.T) {
	text := strings.Replace(castle, "</meta>", `  <nodes>
    <node Name="Near" Kind="Condition" DisplayName="Is near" GoPackage="example.com/game" GoName="Near">
      <Param Name="Id" Type="float" Default="2.5" GoField="Range" />
      <Param Name="who" Type="Guard*" IsOut="true" />
    </node>
  </nodes>
</meta>`, 1)
	m := parse(t, text)
	near := m.Class("Espalier.Custom.Near")
	classes := m.Classes()
	at := slices.Index(classes, near)
	if at < 0 || classes[at-1].Family != meta.Conditions || near.Role() != "Condition" || m.Class(near.ExportName()) != near {
		t.Fatalf("the class is %+v, at %d", near, at)
	}
	s := meta.Settings{Class: near, Scope: meta.Scope{Meta: m, Agent: m.Agent("Guard")}, Lookup: meta.Effect{"Arg.who": "Guard buddy"}.Lookup}
	who, err := s.Operand("Arg.who")
	if err != nil || s.Fits(near.Field("Arg.who"), who) != nil || s.Phrase(nil) != "Is near" {
		t.Errorf("worded as %q, with %v", s.Phrase(nil), err)
	}
	if near.Custom.Params[0].Go.Field != "Range" || string(m.Bytes()) != text {
		t.Errorf("written as\n%s", m.Bytes())
	}
}
