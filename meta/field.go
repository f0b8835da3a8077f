package meta

// FieldKind says how a field is written and which editor it gets.
type FieldKind uint8

// The kinds of field.
const (
	OperandField    FieldKind = iota // an [Operand]
	FlagField                        // true or false
	ChoiceField                      // one of Choices
	TextField                        // plain text
	NumberField                      // a plain number
	TreeField                        // the bare name of a tree
	AgentField                       // the name of an agent type
	StateField                       // the id of a state, or NoState
	EffectsField                     // a list of [Effect]s
	BlackboardField                  // the name of a blackboard, or nothing
)

// NoState is the target of a transition that leads nowhere.
const NoState = "-2147483648"

// Need says what type an operand field must have.
type Need uint8

// The needs.
const (
	NeedValue    Need = iota // any type but void
	NeedNothing              // any type, void too
	NeedInteger              // a whole number
	NeedNumber               // any number
	NeedDuration             // a number of milliseconds
	NeedFloat                // a float
	NeedStatus               // a status
	NeedTreeName             // a string that names a tree
	NeedTask                 // a call of a method that is a task
	NeedType                 // the field's Type
	NeedPlace                // a point, an object or an agent
	NeedSame                 // the type of the field Like
	NeedVector               // a vector of the type of the field Like
)

// Stage says in which files a field appears.
type Stage uint8

// The stages.
const (
	Everywhere Stage = iota
	SourceOnly       // dropped on export
	ExportOnly       // worked out by the exporter
)

// Choice is one value of a ChoiceField.
type Choice struct{ Value, Title string }

// Field describes one setting of a class.
type Field struct {
	// Name is the attribute's name in files.
	Name        string
	Title, Help string
	Kind        FieldKind
	// Default is the text that a missing attribute stands for; empty for an unset operand.
	Default string
	Choices []Choice
	Stage   Stage
	// Required fields must be set wherever they apply.
	Required bool
	// When, if set, says whether the field means anything under a node's other settings.
	When func(Settings) bool
	// Hidden fields are not shown in the inspector.
	Hidden bool
	// Extension is set on a field that behaviac lacks. It is written only when it is not the default.
	Extension bool
	// Reactive is set on a field that must keep its default in a tree without tidy exits.
	Reactive bool

	// The rest is for operands.
	Forms Form
	Need  Need
	Like  string
	Type  *Type
	// Param is the parameter of a custom node that the field stands for.
	Param *Param
	// Assigned, if set, says whether the node writes to the operand.
	Assigned func(Settings) bool
}

// Choice returns the choice with the given value.
func (f *Field) Choice(value string) (Choice, bool) {
	for _, choice := range f.Choices {
		if choice.Value == value {
			return choice, true
		}
	}
	return Choice{}, false
}

const anyForm = Constant | Variable | Call

func always(Settings) bool { return true }

func flagField(name, title, help string, on bool) *Field {
	return &Field{Name: name, Title: title, Help: help, Kind: FlagField, Default: BoolValue(on).String()}
}

// choiceField's first choice is its default.
func choiceField(name, title, help string, choices ...Choice) *Field {
	return &Field{Name: name, Title: title, Help: help, Kind: ChoiceField, Default: choices[0].Value, Choices: choices}
}

func targetField(title string) *Field {
	return &Field{Name: "Opl", Title: title, Forms: Variable, Required: true, Assigned: always}
}

func rightField(name, title string) *Field {
	return &Field{Name: name, Title: title, Forms: anyForm, Need: NeedSame, Like: "Opl", Required: true}
}

func timeField() *Field {
	return &Field{
		Name: "Time", Title: "Time (ms)", Help: "Read once, on entry. With 0 or less the node fails.",
		Default: "const float 1000", Forms: anyForm, Need: NeedDuration, Required: true,
	}
}

func framesField(initial string) *Field {
	return &Field{
		Name: "Frames", Title: "Frames", Help: "Counts the frame of entry too. With 0 or less the node fails.",
		Default: initial, Forms: anyForm, Need: NeedInteger, Required: true,
	}
}

var (
	comparisons = []Choice{
		{"Equal", "=="}, {"NotEqual", "!="}, {"Greater", ">"}, {"GreaterEqual", ">="}, {"Less", "<"}, {"LessEqual", "<="},
	}
	arithmetic = []Choice{{"Add", "+"}, {"Sub", "-"}, {"Mul", "×"}, {"Div", "÷"}}
)

// is makes the condition that a field has the given text.
func is(name, text string) func(Settings) bool {
	return func(s Settings) bool { return s.Text(name) == text }
}

func isOn(flag string) func(Settings) bool { return func(s Settings) bool { return s.Flag(flag) } }
