package workspace

import (
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/xmlfile"
)

// Document is one behavior tree, state machine or prefab.
type Document struct {
	history
	// diskPath is where the file is, which differs from path between a rename and the next save.
	path, diskPath string
	prefab         bool
	machine        bool

	file *xmlfile.File // as it was read; nil for a document that is being created
	root *Node
	documentState
	nextID int
	// uses holds the prefabs that the document has followed.
	uses map[*Document]bool
	// outdated is set once one of those or the meta has changed, so that an undo may bring back old content.
	outdated bool
	// lacksPrefab is set if an instance could not be filled.
	lacksPrefab bool
	// overgrown is set if that was because of a limit.
	overgrown diag.Text
	// gaps holds the copies of instances that their own prefabs could not fill, and why.
	gaps map[*Node]error

	disk        []byte // the file's content when it was last read or written
	diskNoError bool
	refreshed   stamp    // the file's trusted stamp at the last refresh
	outside     *outside // what it holds instead, if a refresh could not take that up

	survey survey
	// surveyors holds the trees whose surveys have looked into this one.
	surveyors map[*Document]bool

	revision int
	derived
}

// documentState is what a command can change outside the nodes.
type documentState struct {
	declared     []local
	rootPosition fields
}

// derived is worked out on demand and forgotten on every change.
type derived struct {
	byID     map[int]*Node
	scope    *meta.Scope
	locals   []local // the declared ones, then the implied; set with scope
	borrowed []local // those of the implied that come from prefabs
	findings *findings
	measured *diag.Text
}

// load returns the document at path, reading it if this is its first use.
func (w *Workspace) load(path, name string, prefab bool) (*Document, error) {
	if d := w.documents[path]; d != nil {
		return d, nil
	}
	if w.loading[path] {
		return nil, diag.Say("the prefab %s contains itself", name)
	}
	d := &Document{history: history{workspace: w, name: name}, path: path, diskPath: path, prefab: prefab}
	if err := d.readFile(); err != nil {
		return nil, err
	}
	w.documents[path] = d
	return d, nil
}

// readFile replaces the document's content with that of its file, or changes nothing.
func (d *Document) readFile() error {
	data, err := d.workspace.readSource(d.diskPath)
	if err != nil {
		return diag.From(err, d.path)
	}
	file, top, err := parseTree(d.path, data)
	if err != nil {
		return err
	}
	d.setOutside(nil)
	d.workspace.loading[d.path] = true
	defer delete(d.workspace.loading, d.path)
	d.file, d.disk, d.diskNoError = file, data, isTrue(file.Root.Get(noErrorAttribute))
	d.done, d.undone, d.saved, d.uses, d.outdated = nil, nil, nil, map[*Document]bool{}, false
	d.lacksPrefab, d.overgrown, d.gaps = false, diag.Text{}, nil
	d.read(top)
	d.changed()
	return nil
}

// changed forgets all that was worked out from the document's content.
func (d *Document) changed() {
	d.revision++
	d.derived = derived{}
	d.forgetSurvey()
	if d.workspace.documents[d.path] == d {
		d.workspace.overview = overview{}
	}
}

// Workspace returns the workspace that the document belongs to.
func (d *Document) Workspace() *Workspace { return d.workspace }

// Name returns the name under which the workspace lists the document.
func (d *Document) Name() string { return d.name }

// Path returns the path of the document's file.
func (d *Document) Path() string { return d.path }

// IsPrefab reports whether the document is a prefab, which is never exported.
func (d *Document) IsPrefab() bool { return d.prefab }

// IsMachine reports whether the document is a state machine.
func (d *Document) IsMachine() bool { return d.machine }

// Revision returns a number that grows with every change of the content.
func (d *Document) Revision() int { return d.revision }

// Root returns the root, whose fields are the tree's own settings.
func (d *Document) Root() *Node { return d.root }

// Node returns the node or attachment with the given id, or nil.
func (d *Document) Node(id int) *Node {
	if d.byID == nil {
		d.byID = map[int]*Node{}
		for n := range d.root.All() {
			d.byID[n.id] = n
		}
	}
	return d.byID[id]
}

// Holds reports whether the node is in the document now; a deleted one is not.
func (d *Document) Holds(n *Node) bool {
	for ; n != nil && n.parent != nil; n = n.parent {
		if !slices.Contains(n.parent.children, n) && !slices.Contains(n.parent.attachments, n) {
			return false
		}
	}
	return n == d.root
}

// States lists a machine's states.
func (d *Document) States() []*Node { return d.root.ChildrenAt(States) }

// Start returns the root's attachment whose [Node.Target] is the first state, or nil.
func (d *Document) Start() *Node {
	for _, a := range d.root.attachments {
		if a.class == startClass {
			return a
		}
	}
	return nil
}

// Task returns the Task node that gives the tree its parameters, or nil.
func (d *Document) Task() *Node {
	for _, child := range d.root.children {
		if child.class == taskClass && !child.disabled {
			return child
		}
	}
	return nil
}

// Prototype returns the call, with placeholder arguments, that the tree's Task
// names. It is unset if there is none, or if it does not resolve.
func (d *Document) Prototype() meta.Operand {
	if task := d.Task(); task != nil {
		if o, err := task.written().Operand(prototypeField); err == nil && o.Form == meta.Call {
			return o
		}
	}
	return meta.Operand{}
}

// AgentType returns the name of the agent type as the root gives it; empty if unset.
func (d *Document) AgentType() string {
	return d.rootText("AgentType")
}

func (d *Document) rootText(field string) string {
	return meta.Settings{Class: rootClass, Lookup: d.root.fields.lookup}.Text(field)
}

// Scope returns what the document's operands can name.
func (d *Document) Scope() meta.Scope {
	if d.scope == nil {
		m := d.workspace.meta
		d.scope = &meta.Scope{Meta: m, Agent: m.Agent(d.AgentType()), Blackboard: m.Blackboard(d.rootText(blackboardField))}
		d.locals, d.borrowed = nil, nil
		d.addToScope(d.declared)
		d.borrowLocals()
		d.addToScope(d.missingParameters())
	}
	return *d.scope
}

func (d *Document) addToScope(locals []local) {
	for _, l := range locals {
		d.locals, d.scope.Locals = append(d.locals, l), append(d.scope.Locals, l.member(d.scope.Meta))
	}
	if len(locals) > 0 {
		*d.scope = d.scope.Indexed()
	}
}

// newNode makes a node that is in no tree yet. Its id is above every id that
// the document has held, so that a delete and an add never look like an edit.
func (d *Document) newNode(class *meta.Class) *Node {
	n := &Node{document: d, class: class, className: class.SourceName(), id: d.newID(), nodeState: nodeState{link: noLink}}
	for _, f := range class.Fields {
		if f.Stage != meta.ExportOnly && !f.Extension {
			n.fields = append(n.fields, field{f.Name, initialText(f, d.workspace.settings.IntegerTime)})
		}
	}
	return n
}

func (d *Document) newID() int {
	d.nextID++
	return d.nextID - 1
}
