package workspace

import (
	"maps"
	"slices"
	"strconv"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// Set gives one field a new text. See [Document.SetFields].
func (d *Document) Set(n *Node, field, text string) error {
	return d.SetFields(n, map[string]string{field: text})
}

// SetFields gives fields new texts, as [meta.Settings.Text] returns them: an
// operand is its String, or empty to unset it. An operand that does not resolve
// is kept, for the checks to report. Fields that depend on the changed ones, and
// are not among them, follow: a constant takes the type of the other side, an
// Action's result suits its method, a subtree's arguments suit its tree, and a
// Task's parameters become the tree's hidden locals.
func (d *Document) SetFields(n *Node, texts map[string]string) error {
	names := slices.Sorted(maps.Keys(texts))
	title := diag.Say("Change settings")
	if n != nil && len(names) == 1 {
		if field := n.class.Field(names[0]); field != nil && field.Title != "" {
			title = diag.Say("Change %s", diag.Term(field.Title))
		}
	}
	return d.do(title, func() error {
		before := n.written()
		before.Lookup = n.fields.lookup
		for _, name := range names {
			if err := d.setField(n, name, texts[name]); err != nil {
				return err
			}
		}
		for _, name := range names {
			if before.Text(name) == n.written().Text(name) {
				continue
			}
			for other, text := range d.consequences(n, before, name) {
				if _, given := texts[other]; !given {
					if err := d.setField(n, other, text); err != nil {
						return err
					}
				}
			}
			if name == prototypeField && n == d.Task() {
				d.followPrototype()
			}
		}
		return nil
	}, n)
}

func (d *Document) setField(n *Node, name, text string) error {
	field := n.class.Field(name)
	if field == nil || field.Stage == meta.ExportOnly {
		return diag.Say("%s has no field %s", diag.Term(n.class.Title), name)
	}
	text = storedText(field, text)
	if text == storedText(field, n.written().Text(name)) {
		return nil
	}
	if err := validText(field, text); err != nil {
		return err
	}
	if settings := d.workspace.settings; field.Extension && text != field.Default && !settings.Extended() {
		return beyondBehaviac(field.Title, settings.Language)
	}
	if err := d.override(n); err != nil {
		return err
	}
	if field.Extension && text == field.Default {
		n.fields = n.fields.without(name)
	} else {
		n.fields = n.fields.with(name, text)
	}
	if field.Kind == meta.StateField {
		d.pinID(n.Target())
	}
	return nil
}

// pinID makes sure that the file gives a node the id that others now name it by.
func (d *Document) pinID(n *Node) {
	if n != nil && n.renumbered {
		d.touch(n)
		n.renumbered = false
	}
}

// validText says why a field that is no operand cannot hold a text.
func validText(field *meta.Field, text string) (err error) {
	switch field.Kind {
	case meta.FlagField:
		_, err = meta.ParseValue(meta.Bool, text)
	case meta.NumberField:
		_, err = meta.ParseValue(meta.Float, text)
	case meta.StateField:
		if _, failure := strconv.Atoi(text); failure != nil {
			err = diag.Say("%q is not a whole number", text)
		}
	case meta.EffectsField:
		_, err = meta.ParseEffects(text)
	case meta.ChoiceField:
		if _, ok := field.Choice(text); !ok {
			err = diag.Say("%q is not one of the choices for %s", text, diag.Term(field.Title))
		}
	}
	return err
}

// consequences returns the new texts of the fields that depend on a changed one.
func (d *Document) consequences(n *Node, before meta.Settings, changed string) map[string]string {
	texts, now := map[string]string{}, n.written()
	if result := n.class.Field(resultField); result != nil {
		if !now.Applies(result) {
			texts[resultField] = askMethod
		} else if !before.Applies(result) {
			texts[resultField] = result.Default
		}
	}
	if changed == leftField || changed == operatorField && n.class.Reactive {
		followLeftSide(n, before, texts)
	}
	if field := treeField(n.class); field != nil && field.Name == changed && field.Kind == meta.OperandField && n.Reference() != "" {
		if target, err := d.workspace.Tree(n.Reference()); err == nil {
			given, _ := now.Operand(argumentsField) // arguments that do not resolve are replaced too
			if wanted := target.Prototype(); wanted.Method != given.Method || wanted.Form == meta.Unset {
				texts[argumentsField] = wanted.String()
			}
		}
	}
	return texts
}

// followLeftSide suits the operator and the right sides to a new left side.
func followLeftSide(n *Node, before meta.Settings, texts map[string]string) {
	now := n.written()
	if operator := n.class.Field(operatorField); operator != nil {
		left, _ := now.Operand(leftField)
		if onlyCalls(now) {
			texts[operatorField] = justCall
		} else if now.Text(operatorField) == justCall && (left.Form == meta.Variable || left.Form == meta.Call && onlyCalls(before)) {
			texts[operatorField] = initialOperator(n.class, n.parent)
		}
	}
	now.Lookup = func(name string) (string, bool) {
		if text, ok := texts[name]; ok {
			return text, true
		}
		return n.fields.lookup(name)
	}
	for _, field := range n.class.Fields {
		if field.Like != leftField || field.Forms&meta.Constant == 0 || !now.Applies(field) {
			continue
		}
		right, err := now.Operand(field.Name)
		switch want := now.ConstantType(field); {
		case want == nil || err != nil:
		case right.Form == meta.Constant && now.Fits(field, right) == nil:
			texts[field.Name] = right.String()
		case right.Form == meta.Constant || right.Form == meta.Unset:
			texts[field.Name] = meta.ConstantOf(now.Range(field).Initial(want)).String()
		}
	}
}

// initialOperator is the operator of a new attachment. A state cannot fail, so its preconditions assign.
func initialOperator(class *meta.Class, owner *Node) string {
	if class.Family == meta.Attachments && owner.IsState() {
		return "Assign"
	}
	return class.Field(operatorField).Default
}
