package workspace_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

const fixtureMeta = `<meta>
  <types />
  <agents>
    <agent classfullname="behaviac::Agent" />
    <agent classfullname="Npc" base="behaviac::Agent">
      <Member Name="hp" Type="int" />
      <Member Name="pace" Type="float" />
      <Member Name="big" Type="llong" />
      <Member Name="plan" Type="string" />
      <Member Name="awake" Type="bool" />
      <Member Name="age" Type="int" Readonly="true" />
      <Member Name="posts" Type="vector&lt;int&gt;" />
      <Method Name="Walk" ReturnType="behaviac::EBTStatus" />
      <Method Name="Say" ReturnType="void"><Param Name="times" Type="int" /></Method>
      <Method Name="Count" ReturnType="int" />
      <Method Name="Roll" ReturnType="float" />
      <Method Name="Judge" ReturnType="behaviac::EBTStatus"><Param Name="n" Type="int" /></Method>
      <Method Name="alarm" ReturnType="void" istask="true"><Param Name="level" Type="int" /></Method>
      <Method Name="panic" ReturnType="void" istask="true"><Param Name="level" Type="int" /></Method>
      <Method Name="visit" ReturnType="void" istask="true"><Param Name="who" Type="string" /><Param Name="pace" Type="float" /></Method>
    </agent>
    <agent classfullname="Boss" base="Npc" />
    <agent classfullname="Door" base="behaviac::Agent" />
  </agents>
</meta>`

type files = map[string]string

// project writes a small Go workspace with more files, and returns its folder.
func project(t testing.TB, more files) string {
	t.Helper()
	dir := t.TempDir()
	all := files{
		"game.workspace.xml":                `<workspace name="game" folder="trees" export="out" language="go" version="3" />`,
		"trees/behaviac_meta/game.meta.xml": fixtureMeta,
	}
	maps.Copy(all, more)
	for name, content := range all {
		if content != "" {
			write(t, filepath.Join(dir, name), content)
		}
	}
	return dir
}

func write(t testing.TB, path, content string) {
	t.Helper()
	ok(t, os.MkdirAll(filepath.Dir(path), 0o777))
	ok(t, os.WriteFile(path, []byte(content), 0o666))
}

func read(t testing.TB, path string) string {
	t.Helper()
	return string(must(os.ReadFile(path))(t))
}

// failer is what testing and rapid have in common.
type failer interface {
	Helper()
	Fatal(...any)
}

func ok(t failer, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) func(failer) T {
	return func(t failer) T {
		t.Helper()
		ok(t, err)
		return value
	}
}

// open returns the tree named main, with the given content, of a new project.
func open(t testing.TB, content string, more ...files) *workspace.Document {
	t.Helper()
	all := files{"trees/main.xml": content}
	for _, m := range more {
		maps.Copy(all, m)
	}
	return must(must(workspace.Open(project(t, all)))(t).Tree("main"))(t)
}

func reopen(t failer, d *workspace.Document) *workspace.Document {
	t.Helper()
	return must(must(workspace.Open(d.Workspace().Path()))(t).Tree(d.Name()))(t)
}

// node writes a node or attachment. head is its class, then its attributes in single quotes.
func node(head string, content ...string) string {
	name, attributes, _ := strings.Cut(head, " ")
	element, full := "Node", "Fork.Nodes."+name
	if class := meta.ClassNamed(name); class != nil {
		if full = class.SourceName(); class.IsAttachment() {
			element = "Attachment"
		}
	}
	if !strings.Contains(attributes, "Enable=") && !strings.Contains(attributes, "PrefabName=") {
		attributes += " Enable='true'"
	}
	if !strings.Contains(" "+attributes, " Id=") {
		attributes += " Id='#'"
	}
	return fmt.Sprintf("<%s Class='%s' %s>\n%s</%[1]s>\n", element, full, attributes, strings.Join(content, ""))
}

func in(connector string, nodes ...string) string {
	if connector == workspace.States {
		return "<FSMNodes>\n" + strings.Join(nodes, "") + "</FSMNodes>\n"
	}
	return "<Connector Identifier='" + connector + "'>\n" + strings.Join(nodes, "") + "</Connector>\n"
}

func kids(nodes ...string) string { return in(meta.Children, nodes...) }

var anyID = regexp.MustCompile(`Id='#'`)

// source writes a file whose root has the given content. Nodes with no id count up from 0.
func source(agent string, content ...string) string {
	next := -1
	return anyID.ReplaceAllStringFunc(
		"<Behavior Version='5'>\n"+node("Behavior Id='-1' AgentType='"+agent+"'", content...)+"</Behavior>",
		func(string) string { next++; return fmt.Sprintf("Id='%d'", next) })
}

func tree(top string) string { return source("Npc", kids(top)) }

// machine writes a state machine that starts in the state with id 100.
func machine(states ...string) string {
	return source("Npc", node("StartCondition TargetFSMNodeId='100'"), in(workspace.States, states...))
}

func locals(parameters ...string) string {
	return "<Parameters>\n<Parameter " + strings.Join(parameters, " />\n<Parameter ") + " />\n</Parameters>\n"
}

var noop = node("Noop")

func class(name string) *meta.Class { return meta.ClassNamed(name) }

// shape words a branch as "Sequence0[Precondition1](Noop2 Noop3)".
func shape(n *workspace.Node) string {
	list := func(open string, nodes []*workspace.Node, end string) string {
		if len(nodes) == 0 {
			return ""
		}
		words := make([]string, len(nodes))
		for i, below := range nodes {
			words[i] = shape(below)
			if c := n.Class().Connector(below.Connector()); c != nil && c.Title != "" {
				words[i] = c.Title + ":" + words[i]
			}
		}
		return open + strings.Join(words, " ") + end
	}
	text := list("[", n.Attachments(), "]") + list("(", n.Children(), ")")
	if n.Parent() == nil {
		return list("[", n.Attachments(), "]") + list("", n.Children(), "")
	}
	return fmt.Sprint(n.Class().Name, n.ID(), text)
}

func equal[T comparable](t testing.TB, got, want T) {
	if t.Helper(); got != want {
		t.Errorf("got %v\nwant %v", got, want)
	}
}

func refused(t testing.TB, err error, because string) {
	if t.Helper(); err == nil || !strings.Contains(err.Error(), because) {
		t.Errorf("got the error %v, want one that says %q", err, because)
	}
}

// changedLines counts the lines that differ, or returns -1 if their number does.
func changedLines(before, after string) int {
	a, b := strings.Split(before, "\n"), strings.Split(after, "\n")
	if len(a) != len(b) {
		return -1
	}
	count := 0
	for i := range a {
		if a[i] != b[i] {
			count++
		}
	}
	return count
}
