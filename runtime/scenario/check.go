package scenario

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
)

// Node names a node, a state or an attachment.
type Node struct {
	// Name is the designer's name for it, or its phrase.
	Name string `json:"node,omitempty"`
	// ID comes first. With both, the Name is used once no node has the id.
	ID *int `json:"id,omitempty"`
	// Tree may be left out for the scenario's own. A Name is then also sought in the trees that this leads to.
	Tree string `json:"tree,omitempty"`
}

// A Check says one thing that matters, about a node, a call or a variable.
type Check struct {
	Node
	Is State `json:"is,omitempty"`
	// Call is a call's full text or its method's name. The check is that it is made.
	Call string `json:"call,omitempty"`
	// Variable is compared with Value by Op: "==", which is the default, "!=", "<", "<=", ">" or ">=".
	Variable string `json:"var,omitempty"`
	Op       string `json:"op,omitempty"`
	Value    Value  `json:"value,omitempty"`
	When     When   `json:"when,omitempty"`
	// Within limits When to a number of ticks, the first of its step included. Alone, it means Eventually.
	Within int    `json:"within,omitempty"`
	Note   string `json:"note,omitempty"`
}

// State is what a node does in a tick.
type State string

// The states. A guard or a precondition Succeeds or Fails when it is tested; a service or a transition is Entered when it runs.
const (
	Running  State = "running"
	Entered  State = "entered"
	Succeeds State = "succeeds"
	Fails    State = "fails"
	Aborted  State = "aborted"
)

// When says in which ticks a check must hold.
type When string

// Now is the last tick of the check's step. The others reach from its first tick to the end of the run.
const (
	Now        When = ""
	Eventually When = "eventually"
	Always     When = "always"
	Never      When = "never"
)

func (c Check) when() When {
	switch {
	case c.When == Now && c.Within > 0:
		return Eventually
	case c.When == "now":
		return Now
	}
	return c.When
}

func (c Check) op() string { return cmp.Or(c.Op, "==") }

func (c Check) isOfNode() bool { return c.Name != "" || c.ID != nil }

// Validate says what is wrong with the check, whatever the trees are.
func (c Check) Validate() error {
	ofNode, ofVariable := c.isOfNode() || c.Tree != "" || c.Is != "", c.Variable != "" || c.Op != "" || c.Value != nil
	switch {
	case ofNode && ofVariable, (ofNode || ofVariable) == (c.Call != ""), ofNode && !c.isOfNode(), ofVariable && c.Variable == "":
		return diag.Say(`a check is about one "node", one "call" or one "var"`)
	case ofVariable && c.Value == nil:
		return diag.Say(`the check of %s has no "value"`, c.Variable)
	case c.Within < 0 || c.Within > maxTicks || c.Within > 0 && c.when() == Now:
		return diag.Say("%s cannot be %v", "within", c.Within)
	case ofNode:
		if err := oneOf("is", c.Is, Running, Entered, Succeeds, Fails, Aborted); err != nil {
			return err
		}
	}
	return cmp.Or(oneOf("op", c.op(), "==", "!=", "<", "<=", ">", ">="), oneOf("when", cmp.Or(c.When, "now"), "now", Eventually, Always, Never))
}

func validateAll(checks []Check) error {
	for i, c := range checks {
		if err := c.Validate(); err != nil {
			return diag.Say("check %d: %s", i+1, diag.Because(err))
		}
	}
	return nil
}

func oneOf[T ~string](member string, given T, choices ...T) error {
	if slices.Contains(choices, given) {
		return nil
	}
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = string(choice)
	}
	return diag.Say("%q cannot be %q; choose from %s", member, string(given), strings.Join(words, ", "))
}

func (n Node) title() string {
	if n.Name == "" && n.ID != nil {
		return "#" + strconv.Itoa(*n.ID)
	}
	return n.Name
}

// Phrase words the check: "“Chase” is running within 5 ticks".
func (c Check) Phrase() diag.Text {
	claim := c.claim()
	switch when := c.when(); {
	case when == Now:
		return claim
	case when == Eventually && c.Within == 0:
		return diag.Say("%s, sooner or later", claim)
	case when == Always && c.Within == 0:
		return diag.Say("%s throughout", claim)
	case when == Never && c.Within == 0:
		return diag.Say("never: %s", claim)
	case when == Eventually:
		return diag.Say("%s within %s", claim, ticks(c.Within))
	case when == Always:
		return diag.Say("%s for %s", claim, ticks(c.Within))
	}
	return diag.Say("not within %s: %s", ticks(c.Within), claim)
}

func ticks(count int) diag.Text {
	if count == 1 {
		return diag.Say("1 tick")
	}
	return diag.Say("%d ticks", count)
}

func (c Check) claim() diag.Text {
	switch node := c.title(); {
	case c.Call != "":
		return diag.Say("%s is called", c.Call)
	case c.Variable != "":
		return diag.Say("%s %s %s", c.Variable, c.op(), string(c.Value))
	case c.Is == Running:
		return diag.Say("“%s” is running", node)
	case c.Is == Entered:
		return diag.Say("“%s” is entered", node)
	case c.Is == Succeeds:
		return diag.Say("“%s” succeeds", node)
	case c.Is == Fails:
		return diag.Say("“%s” fails", node)
	default:
		return diag.Say("“%s” is aborted", node)
	}
}
