package main

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/meta"
)

// A folder holds the texts of files by their paths.
type folder map[string]string

const (
	townWorkspace = "town.workspace.xml"
	townMeta      = "ai/behaviac_meta/town.meta.xml"
	townTree      = "ai/main.xml"
)

// town is a small workspace with one sound tree. Its files are replaced by those of more, or left out where those are empty.
func town(more folder) folder {
	all := folder{
		townWorkspace: `<workspace name="town" folder="ai" export="out" language="go" version="3" />`,
		townMeta: `<meta>
<types>
<enumtype Type="town::Mood"><enum NativeValue="old::IDLE" Value="IDLE" MemberValue="-1" /><enum Value="CROSS" MemberValue="-1" /></enumtype>
<enumtype Type="town::Gait"><enum Value="RUN" MemberValue="2" /><enum Value="IDLE" MemberValue="2" /></enumtype>
<struct Type="Loot"><Member Name="id" Type="int" /><Member Name="n" Type="float" /></struct>
<struct Type="Nav::Point" IsRefType="true" />
</types>
<agents>
<agent classfullname="behaviac::Agent" />
<agent classfullname="Rpg::Stats" base="behaviac::Agent"><Member Name="hp" Type="int" /></agent>
<agent classfullname="town::Guard" base="behaviac::Agent" Desc="卫兵">
<Member Name="hp" Type="int" />
<Member Name="pace" Type="float" IsCustomized="true" defaultvalue="0.25" />
<Member Name="gait" Type="town::Gait" />
<Member Name="loot" Type="Loot*" />
<Member Name="stats" Type="Rpg::Stats*" />
<Member Name="marks" Type="vector&lt;float&gt;" />
<Method Name="Shout" ReturnType="void" />
<Method Name="Count" ReturnType="int" />
<Method Name="Walk" ReturnType="void"><Param Name="speed" Type="float" Default="1.5" /></Method>
<Method Name="Rest" ReturnType="void"><Param Name="time" Type="int" /></Method>
<Method Name="Spawn" ReturnType="void"><Param Name="kind" Type="string" /><Param Name="at" Type="vector&lt;int&gt;" /></Method>
<Method Name="Say" ReturnType="void"><Param Name="what" Type="string" /><Param Name="whom" Type="string" /></Method>
<Method Name="Give" ReturnType="void"><Param Name="loot" Type="Loot*" /></Method>
<Method Name="Use" ReturnType="void"><Param Name="marks" Type="vector&lt;float&gt;" /></Method>
<Method Name="tune" ReturnType="void" istask="true"><Param Type="vector&lt;int&gt;" /></Method>
</agent>
</agents>
<instances><instance name="Self" class="Rpg::Stats" /></instances>
</meta>`,
		"ai/sound.xml": treeOf(5, item("Noop", 0, "")),
	}
	maps.Copy(all, more)
	maps.DeleteFunc(all, func(_, text string) bool { return text == "" })
	return all
}

func (f folder) write(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range f {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// folderAt is empty if there is no such folder.
func folderAt(dir string) folder {
	all := folder{}
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, _ error) error {
		if data, err := os.ReadFile(filepath.Join(dir, name)); err == nil {
			all[name] = string(data)
		}
		return nil
	})
	return all
}

var singleQuoted = regexp.MustCompile(`'[^']*'`)

// item writes a node or attachment, whose attributes are given in single quotes.
func item(class string, id int, attributes string, content ...string) string {
	element, full := "Node", "PluginBehaviac.Nodes."+class
	if known := meta.ClassNamed(class); known != nil {
		if full = known.SourceName(); known.IsAttachment() {
			element = "Attachment"
		}
	} else if class == "Predicate" {
		element, full = "Attachment", "PluginBehaviac.Events.Predicate"
	}
	if !strings.Contains(attributes, "Enable=") && !strings.Contains(attributes, "PrefabName=") {
		attributes += " Enable='true'"
	}
	attributes = singleQuoted.ReplaceAllStringFunc(attributes, strings.NewReplacer(`"`, "&quot;", "'", `"`, "<", "&lt;", ">", "&gt;").Replace)
	return fmt.Sprintf("<%s Class=%q Id=\"%d\" %s>\n%s</%[1]s>\n", element, full, id, attributes, strings.Join(content, ""))
}

func below(connector string, nodes ...string) string {
	return `<Connector Identifier="` + connector + `">` + "\n" + strings.Join(nodes, "") + "</Connector>\n"
}

func children(nodes ...string) string { return below(meta.Children, nodes...) }

func rootOf(version int, attributes string, content ...string) string {
	return fmt.Sprintf("<Behavior Version=\"%d\" NoError=\"true\">\n%s</Behavior>", version, item("Behavior", -1, attributes, content...))
}

const ofGuard = "AgentType='town::Guard'"

func treeOf(version int, top string) string { return rootOf(version, ofGuard, children(top)) }

func calling(id int, call string) string {
	return item("Action", id, "Method='Self.town::Guard::"+call+"'")
}
