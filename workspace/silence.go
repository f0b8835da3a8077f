package workspace

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// silencedAttribute holds the codes that are silenced on a node. It is in the comment's element, which is not exported.
const silencedAttribute = "Silenced"

// Silences lists the codes of the warnings that are not given for a node and its attachments.
func (n *Node) Silences() []string { return strings.Fields(n.bearer().comment.silenced) }

func (n *Node) silences(code string) bool {
	return n.bearer().comment.silenced != "" && slices.Contains(n.Silences(), code)
}

// NodeOf returns the node or attachment that one of the document's problems lies on, or nil.
func (d *Document) NodeOf(problem diag.Diagnostic) *Node {
	if n := d.Node(problem.Node.ID); n != nil && n.class.Name == problem.Node.Class && problem.File == d.path {
		return n
	}
	return nil
}

// isSilenced never holds for an error.
func (d *Document) isSilenced(problem diag.Diagnostic) bool {
	if problem.Severity != diag.Warning || !d.ownFindings().hasSilences {
		return false
	}
	n := d.NodeOf(problem)
	return n != nil && n.silences(problem.Code)
}

// Silenced lists the warnings that [Document.Check] leaves out.
func (d *Document) Silenced() diag.List {
	if !d.ownFindings().hasSilences {
		return nil
	}
	return slices.DeleteFunc(d.allProblems(), func(problem diag.Diagnostic) bool { return !d.isSilenced(problem) })
}

// CanSilence reports whether a problem is a warning about a node or an unused variable.
func (w *Workspace) CanSilence(problem diag.Diagnostic) bool {
	d := w.documents[problem.File]
	return problem.Severity == diag.Warning && (problem.Code == unusedVariable || d != nil && d.NodeOf(problem) != nil)
}

// SetSilenced silences a warning, and others with its code, on its node or variable; or lifts that. It does not override a prefab.
func (w *Workspace) SetSilenced(problem diag.Diagnostic, silenced bool) error {
	switch {
	case !w.CanSilence(problem):
		return diag.Say("only a warning about a node or a variable can be silenced")
	case problem.Code == unusedVariable:
		return w.silenceVariable(problem.Field, silenced)
	}
	d := w.documents[problem.File]
	n := d.NodeOf(problem)
	if !silenced {
		return d.Unsilence(n, problem.Code)
	}
	return d.setSilences(diag.Say("Silence %s", problem.Code), n, append(n.Silences(), problem.Code))
}

func (w *Workspace) silenceVariable(name string, silenced bool) error {
	title, text := diag.Say("Warn of %s again", unusedVariable), ""
	if silenced {
		title, text = diag.Say("Silence %s", unusedVariable), unusedVariable
	}
	_, err := w.types.Change(title, func(m *meta.Meta) error {
		for _, v := range storedVariables(m) {
			if sharedName(v) == name {
				v.Silenced = text
			}
		}
		return nil
	})
	return err
}

// Unsilence has the warnings with a code given for a node again.
func (d *Document) Unsilence(n *Node, code string) error {
	return d.setSilences(diag.Say("Warn of %s again", code), n, without(n.Silences(), code))
}

func (d *Document) setSilences(title diag.Text, n *Node, codes []string) error {
	return d.do(title, func() error {
		slices.Sort(codes)
		if n, text := n.bearer(), strings.Join(slices.Compact(codes), " "); text != n.comment.silenced {
			d.touch(n)
			n.comment.silenced, n.commented = text, true
		}
		return nil
	}, n)
}
