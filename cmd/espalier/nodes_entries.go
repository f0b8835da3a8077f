package main

import (
	"fmt"
	"strings"

	"github.com/espalier-bt/espalier/meta"
)

// classEntry is a class of the catalog as the nodes command tells of it.
type classEntry struct {
	Name        string           `json:"name"`
	Title       string           `json:"title"`
	Family      meta.Family      `json:"family"`
	Help        string           `json:"help"`
	Parent      string           `json:"parent,omitempty"`
	Extension   bool             `json:"extension,omitempty"`
	Reactive    bool             `json:"reactive,omitempty"`
	Custom      meta.NodeKind    `json:"custom,omitempty"`
	Agent       string           `json:"agent,omitempty"`
	Placeholder bool             `json:"placeholder,omitempty"`
	Fields      []fieldEntry     `json:"fields,omitempty"`
	Connectors  []connectorEntry `json:"connectors,omitempty"`
	Attachments []string         `json:"attachments,omitempty"`
}

type fieldEntry struct {
	Name     string   `json:"name"`
	Title    string   `json:"title"`
	Takes    string   `json:"takes"`
	Choices  []string `json:"choices,omitempty"`
	Default  string   `json:"default,omitempty"`
	Min      string   `json:"min,omitempty"`
	Max      string   `json:"max,omitempty"`
	Required bool     `json:"required,omitempty"`
	Help     string   `json:"help,omitempty"`
}

type connectorEntry struct {
	Name    string   `json:"name"`
	Title   string   `json:"title,omitempty"`
	Min     int      `json:"min"`
	Many    bool     `json:"many"`
	Accepts []string `json:"accepts,omitempty"`
}

// availability says where a class or field that behaviac lacks can be used.
func availability(reactive bool) string {
	if reactive {
		return "Only in Go workspaces, with tidy exits."
	}
	return "Only in Go workspaces."
}

func describeClass(class *meta.Class) classEntry {
	entry := classEntry{
		Name: class.Name, Title: class.Title, Family: class.Family, Help: class.Help, Parent: class.Parent, Extension: class.Extension,
		Reactive: class.Reactive,
	}
	if custom := class.Custom; custom != nil {
		entry.Custom, entry.Agent, entry.Placeholder = custom.Kind, custom.Agent, custom.Placeholder
	}
	for _, field := range class.Fields {
		if !field.Hidden {
			entry.Fields = append(entry.Fields, describeField(class, field))
		}
	}
	for _, c := range class.Connectors {
		accepts := c.Accepts
		if c.Wrapper != "" {
			accepts = []string{c.Wrapper}
		}
		entry.Connectors = append(entry.Connectors, connectorEntry{c.Name, c.Title, c.Min, c.Many, accepts})
	}
	for _, name := range class.Takes {
		if !meta.ClassNamed(name).Hidden {
			entry.Attachments = append(entry.Attachments, name)
		}
	}
	return entry
}

var (
	kindWords = map[meta.FieldKind]string{
		meta.FlagField: "true or false", meta.TextField: "text", meta.NumberField: "a number", meta.TreeField: "the name of a tree",
		meta.AgentField: "an agent type", meta.StateField: "a state", meta.EffectsField: "a list of effects",
		meta.BlackboardField: "a blackboard",
	}
	needWords = map[meta.Need]string{
		meta.NeedInteger: "a whole number", meta.NeedNumber: "a number", meta.NeedDuration: "milliseconds", meta.NeedFloat: "a float",
		meta.NeedStatus: "a status", meta.NeedTreeName: "the name of a tree", meta.NeedTask: "a task",
		meta.NeedPlace: "a point, an object or an agent",
		meta.NeedSame:  "the type of", meta.NeedVector: "a list of the type of",
	}
)

func describeField(class *meta.Class, field *meta.Field) fieldEntry {
	entry := fieldEntry{Name: field.Name, Title: field.Title, Takes: kindWords[field.Kind], Default: field.Default, Required: field.Required, Help: field.Help}
	if field.Extension {
		entry.Help = strings.TrimSpace(entry.Help + " " + availability(field.Reactive))
	}
	switch field.Kind {
	case meta.StateField, meta.EffectsField:
		entry.Default = ""
	case meta.ChoiceField:
		var words []string
		for _, choice := range field.Choices {
			entry.Choices = append(entry.Choices, choice.Value)
			words = append(words, fmt.Sprintf("%s (`%s`)", choice.Title, choice.Value))
		}
		entry.Takes = either(words)
	case meta.OperandField:
		entry.Takes = "a " + either(formWords(field.Forms))
		if need := needWords[field.Need]; need != "" {
			entry.Takes += ": " + need
		}
		if field.Type != nil {
			entry.Takes += ": " + field.Type.Name
		}
		if p := field.Param; p != nil {
			entry.Min, entry.Max = p.Min, p.Max
			entry.Takes += boundWords(p.Range())
		}
		if field.Like != "" {
			entry.Takes += " " + class.Field(field.Like).Title
		}
	}
	return entry
}

func boundWords(bounds meta.Range) (words string) {
	if bounds.Min != "" {
		words += ", at least " + bounds.Min
	}
	if bounds.Max != "" {
		words += ", at most " + bounds.Max
	}
	return words
}

func formWords(forms meta.Form) []string {
	var words []string
	for _, form := range []struct {
		meta.Form
		word string
	}{{meta.Constant, "constant"}, {meta.Variable, "variable"}, {meta.Call, "call"}} {
		if forms&form.Form != 0 {
			words = append(words, form.word)
		}
	}
	return words
}

// either joins words as "a, b or c".
func either(words []string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

func (f fieldEntry) summary() string {
	text := f.Title + ": " + strings.ReplaceAll(f.Takes, "`", "")
	if f.Default != "" {
		text += "; default " + f.Default
	}
	return strings.TrimSpace(text + ". " + f.Help)
}

// facts words where a class stands and what it holds.
func (e classEntry) facts() []string {
	var facts, children []string
	if e.Extension {
		facts = append(facts, availability(e.Reactive))
	}
	if e.Agent != "" {
		facts = append(facts, "For agents of the type "+e.Agent+".")
	}
	if e.Parent != "" {
		facts = append(facts, "Stands directly under "+meta.ClassNamed(e.Parent).Title+".")
	}
	for _, c := range e.Connectors {
		children = append(children, c.summary())
	}
	if len(children) > 0 {
		facts = append(facts, "Children: "+strings.Join(children, "; ")+".")
	}
	if len(e.Attachments) > 0 {
		facts = append(facts, "Can carry: "+strings.Join(titles(e.Attachments), ", ")+".")
	}
	return facts
}

func (c connectorEntry) summary() string {
	text := "one"
	if c.Many {
		text = fmt.Sprint(c.Min, " or more")
	} else if c.Min == 0 {
		text = "at most one"
	}
	if c.Title != "" {
		text += fmt.Sprintf(" for %q", c.Title)
	}
	if len(c.Accepts) > 0 {
		text += " (" + either(titles(c.Accepts)) + ")"
	}
	return text
}

func titles(classNames []string) []string {
	all := make([]string, len(classNames))
	for i, name := range classNames {
		all[i] = meta.ClassNamed(name).Title
	}
	return all
}
