package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A project is the files of a workspace, by their paths in it.
type project map[string]string

const (
	mainFile  = "behaviors/main.xml"
	gameTypes = "behaviors/behaviac_meta/game.meta.xml"
)

// newProject has one tree for the type Bot, whose root holds content. Bot also declares members.
func newProject(content, members, types string) project {
	return project{
		"game.workspace.xml": `<workspace name="game" folder="behaviors" export="exported" language="go" version="3"/>`,
		gameTypes: `<meta><agents><agent classfullname="Bot"><Member Name="hp" Type="int" Public="true"/>` +
			`<Method Name="Act" ReturnType="void" Public="true"><Param Name="n" Type="int"/></Method>` + members + `</agent></agents>` + types + `</meta>`,
		mainFile: sourceTree(content),
	}
}

func (p project) write(t testing.TB) (dir string) {
	t.Helper()
	dir = filepath.Join(t.TempDir(), "game")
	for name, text := range p {
		writeText(t, filepath.Join(dir, name), text)
	}
	return dir
}

func writeText(t testing.TB, path, text string) {
	t.Helper()
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		err = os.WriteFile(path, []byte(text), 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func sourceTree(content string) string {
	return `<Behavior Version="5"><Node Class="Behaviac.Design.Nodes.Behavior" Id="-1" AgentType="Bot">` + "\n" + content + `</Node></Behavior>`
}

func holding(nodes string) string {
	return `<Connector Identifier="GenericChildren">` + nodes + "</Connector>\n"
}

func sequence(id int, content string) string {
	return fmt.Sprintf(`<Node Class="PluginBehaviac.Nodes.Sequence" Id="%d">%s</Node>`, id, content)
}

// numbered repeats a text, with # standing for the numbers from first to last, and ^ for the one after.
func numbered(first, last int, text string) string {
	var all strings.Builder
	for i := first; i <= last; i++ {
		all.WriteString(strings.ReplaceAll(strings.ReplaceAll(text, "#", fmt.Sprint(i)), "^", fmt.Sprint(i+1)) + "\n")
	}
	return all.String()
}

const acting = `<Node Class="PluginBehaviac.Nodes.Action" Id="#" Method="Self.Bot::Act(#)" ResultOption="BT_SUCCESS"/>`

func row(count int, node string) string {
	return holding(sequence(0, holding(numbered(1, count, node))))
}

func assignment(variable, value string) string {
	return `<Node Class="PluginBehaviac.Nodes.Assignment" Id="#" Opl="` + variable + `" Opr="` + value + `"/>`
}

// nested has sequences inside each other, with some actions in each, so that the last actions lie at the given level.
func nested(levels, actions int) string {
	var text strings.Builder
	for level := range levels - 1 {
		id := level * (actions + 1)
		fmt.Fprintf(&text, `<Connector Identifier="GenericChildren">%s<Node Class="PluginBehaviac.Nodes.Sequence" Id="%d">`,
			numbered(max(id-actions, 0), id-1, acting), id)
	}
	last := (levels - 1) * (actions + 1)
	return text.String() + holding(numbered(last-actions, last-1, acting)) + strings.Repeat("</Node></Connector>", levels-1)
}

// A shape is a project that is large in one way. Each has a node or attachment with the id 1.
type shape struct {
	name string
	make func(size int) project
}

var shapes = []shape{
	{"wide", func(n int) project { return newProject(row(n, acting), "", "") }},
	{"deep", func(n int) project { return newProject(nested(n/100+1, 99), "", "") }},
	{"attachments", func(n int) project {
		return newProject(holding(sequence(0, numbered(1, n,
			`<Attachment Class="PluginBehaviac.Events.Precondition" Id="#" Operator="Less" Opl="int Self.Bot::hp" Opr2="const int #"/>`,
		)+holding(numbered(n+1, n+1, acting)))), "", "")
	}},
	{"locals", func(n int) project {
		return newProject("<Parameters>"+numbered(1, n+1, `<Parameter Name="v#" Type="System.Int32" DefaultValue="#"/>`)+"</Parameters>"+
			row(n, assignment("int Self.Bot::v#", "int Self.Bot::v^")), "", "")
	}},
	{"states", func(n int) project {
		const state = `<Node Class="PluginBehaviac.Nodes.State" Id="#" Name="s#" Method="Self.Bot::Act(#)" ScreenLocationX="0" ScreenLocationY="#00"`
		return newProject(`<Attachment Class="PluginBehaviac.Events.StartCondition" Id="0" TargetFSMNodeId="1"/><FSMNodes>`+numbered(1, n-1, state+
			`><Attachment Class="PluginBehaviac.Events.TransitionCondition" Id="#00000" Operator="Greater" Opl="int Self.Bot::hp" Opr2="const int #" TargetFSMNodeId="^"/></Node>`,
		)+numbered(n, n, state+` IsEndState="true"/>`)+"</FSMNodes>", "", "")
	}},
	{"members", func(n int) project {
		return newProject(row(n, assignment("int Self.Bot::m#", "Self.Bot::F#()")),
			numbered(1, n, `<Member Name="m#" Type="int" Public="true"/><Method Name="F#" ReturnType="int" Public="true"/>`), "")
	}},
	{"keys", func(n int) project {
		p := newProject(row(n, assignment("E @Key.Mind::k#", "const E e#")), "",
			`<types><enumtype Type="E">`+numbered(1, n, `<enum Value="e#" NativeValue="e#"/>`)+`</enumtype></types>`+
				`<blackboards><blackboard Name="Mind">`+numbered(1, n, `<key Name="k#" Type="E"/>`)+`</blackboard></blackboards>`)
		p[mainFile] = strings.Replace(p[mainFile], `AgentType="Bot"`, `AgentType="Bot" Blackboard="Mind" TidyExits="true"`, 1)
		return p
	}},
}
