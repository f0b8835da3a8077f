// Package sketch builds trees for tests, and holds the worked cases of reactive trees.
package sketch

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/runtime/exported"
)

// Node is a reactive tree built in Go, for tests that vary its shape.
type Node = *exported.Node

// Class makes a node or attachment from "Class; Field=value; ...". Parts that are attachments hang on it.
func Class(text string, parts ...Node) Node {
	n := Outlines("tree t T\n  " + text)["t"].Node
	for _, part := range parts {
		if meta.ClassNamed(part.Class).IsAttachment() {
			n.Attachments = append(n.Attachments, part)
		} else {
			n.Children = append(n.Children, part)
		}
	}
	return n
}

// names are the letters by which traces call nodes. A letter's id is NamedID plus its place here.
const (
	names   = "ABCS"
	NamedID = 1000
)

func Named(letter string, n Node) Node {
	n.ID = NamedID + strings.Index(names, letter)
	return n
}

func Sel(parts ...Node) Node { return Class("Selector", parts...) }
func Seq(parts ...Node) Node { return Class("Sequence", parts...) }

// Action runs for ever, unless its test says otherwise.
func Action(letter string, attachments ...Node) Node {
	return Named(letter, Class(fmt.Sprintf("Action; Method=Do(%q)", letter), attachments...))
}

func Guard(key, aborts string, fields ...string) Node {
	return Class(strings.Join(slices.Concat([]string{"BlackboardGuard"}, fields, []string{"Opl=bool " + key, "ObserverAborts=" + aborts}), "; "))
}

func Condition(key string) Node {
	return Class("Condition; Opl=bool " + key + "; Opr=const bool true")
}

func Seconds(field string, n int) string { return fmt.Sprintf("%s=const float %d", field, 1000*n) }

var Meta = sync.OnceValue(func() *meta.Meta {
	m, err := meta.Parse("sentry.meta.xml", []byte(`<meta>
	  <agents><agent classfullname="Sentry" base="behaviac::Agent">
	    <Member Name="owned" Type="bool" />
	    <Method Name="Do" ReturnType="behaviac::EBTStatus"><Param Name="what" Type="string" /></Method>
	    <Method Name="Sense" ReturnType="bool" />
	    <Method Name="Rate" ReturnType="float" />
	    <Method Name="OnPing" ReturnType="void" istask="true" />
	    <Method Name="OnHit" ReturnType="void" istask="true"><Param Name="damage" Type="int" /></Method>
	  </agent></agents>
	  <blackboards>
	    <blackboard Name="Base">
	      <key Name="k" Type="bool" /><key Name="a" Type="bool" /><key Name="b" Type="bool" /><key Name="c" Type="bool" />
	      <key Name="word" Type="string" Default="hush" /><key Name="x" Type="float" /><key Name="n" Type="int" /><key Name="m" Type="int" /><key Name="siren" Type="bool" Synced="true" />
	    </blackboard>
	    <blackboard Name="Senses" Parent="Base">
	      <key Name="see" Type="bool" /><key Name="hear" Type="bool" />
	      <key Name="foe" Type="espalier::Object" /><key Name="post" Type="espalier::Vector" />
	    </blackboard>
	  </blackboards>
	</meta>`))
	if err != nil {
		panic(err)
	}
	return m
})

// Grove holds the trees of one test, each with tidy exits and a blackboard.
type Grove map[string]*exported.Tree

// Plant numbers a copy of a sketch. If split says so of a node, that becomes a subtree.
func (g Grove) Plant(name string, top Node, split func(n, parent Node) bool) Grove {
	id := 0
	var copied func(n, parent Node) Node
	copied = func(n, parent Node) Node {
		c := *n
		if parent != nil && split != nil && !meta.ClassNamed(n.Class).IsAttachment() && split(n, parent) {
			sub := fmt.Sprint(name, "/", id)
			g.Plant(sub, n, split)
			c = *Class(`ReferencedBehavior; ReferenceBehavior=const string "` + sub + `"`)
		}
		if id++; c.ID < NamedID {
			c.ID = id
		}
		for _, parts := range []*[]Node{&c.Attachments, &c.Children} {
			*parts = slices.Clone(*parts)
			for i, part := range *parts {
				(*parts)[i] = copied(part, n)
			}
		}
		return &c
	}
	g[name] = &exported.Tree{
		Name: name, AgentType: "Sentry", Node: copied(top, nil), FSM: top.Class == "FSM",
		Properties: exported.Properties{{Name: "TidyExits", Value: "true"}, {Name: "Blackboard", Value: "Senses"}},
	}
	return g
}

// Splittable is true of every node that can be moved to a subtree without changing what the tree means.
func Splittable(n, parent Node) bool {
	class := meta.ClassNamed(n.Class)
	return class.Parent == "" && class.Family != meta.States && parent.Class != "And" && parent.Class != "Or"
}

const (
	None  = "None"
	Self  = "Self"
	Lower = "LowerPriority"
	Both  = "Both"
)

// Sensing is a service that copies the answers of Sense to a key.
func Sensing(key, timing string) Node {
	return Class("Service; Operator=Assign; Opl=bool " + key + "; Opr2=Sense(); " + timing)
}

func Watching(composite, aborts string, parts ...Node) Node {
	return Class(composite+"; ConditionalAborts="+aborts, parts...)
}

func Scored(kind, fields string, scores ...string) Node {
	selector := Class(kind + "Selector" + fields)
	for i, score := range scores {
		selector.Children = append(selector.Children, Class("Decorator"+kind+"; Score="+score, Action(names[i:i+1])))
	}
	return selector
}
