package workspace

import (
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// MarkImplemented says that the game now has methods, given as "Guard::Shout", or
// custom nodes, so that they are placeholders no longer.
func (t *Types) MarkImplemented(names ...string) error {
	_, err := t.Change(diag.Say("Mark as implemented"), func(m *meta.Meta) error {
		flags := placeholderFlags(m)
		for _, name := range names {
			if flags[name] == nil {
				return diag.Say("there is no method or custom node %s", name)
			}
			for _, flag := range flags[name] {
				*flag = false
			}
		}
		return nil
	})
	return err
}

// placeholderFlags lists a method under each type that has it. A name that is declared twice has several flags.
func placeholderFlags(m *meta.Meta) map[string][]*bool {
	flags := map[string][]*bool{}
	for _, a := range m.Agents {
		for _, method := range append(a.AllMethods(), a.Methods...) {
			if name := a.Name + "::" + method.Name; !method.IsBuiltin() {
				flags[name] = append(flags[name], &method.Placeholder)
			}
		}
	}
	for _, n := range m.Nodes {
		flags[n.Name] = append(flags[n.Name], &n.Placeholder)
	}
	return flags
}
