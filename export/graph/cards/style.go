package cards

import (
	"cmp"
	"image/color"

	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// A Style is the icon and hue by which a class is known.
type Style struct {
	Icon string
	Tone graph.Tone
}

var familyStyles = map[meta.Family]Style{
	meta.Roots:       {"root", graph.Gray},
	meta.Composites:  {"sequence", graph.Blue},
	meta.Conditions:  {"condition", graph.Orange},
	meta.Actions:     {"action", graph.Green},
	meta.Decorators:  {"decorator", graph.Pink},
	meta.Subtrees:    {"subtree", graph.Teal},
	meta.States:      {"state", graph.Teal},
	meta.Attachments: {"guard", graph.Orange},
	meta.GameTasks:   {"game", graph.Lime},
	meta.Commands:    {"queue", graph.Teal},
	meta.Guards:      {"lock", graph.Indigo},
	meta.Services:    {"service", graph.Cyan},
	meta.Transitions: {"transition", graph.Blue},
}

// classStyles refines the family's style. A class need not be listed, and Gray keeps the family's hue.
var classStyles = map[string]Style{
	"Selector": {"selector", graph.Violet}, "SelectorLoop": {"priority", graph.Violet}, "WithPrecondition": {"guard", graph.Violet},
	"SelectorStochastic": {"shuffle", graph.Violet}, "SelectorProbability": {"dice", graph.Violet}, "IfElse": {"branch", graph.Violet},
	"SequenceStochastic": {Icon: "shuffle"}, "Parallel": {Icon: "parallel"}, "WaitforSignal": {Icon: "signal"},

	"And": {Icon: "and"}, "Or": {Icon: "or"}, "True": {Icon: "success"}, "False": {Icon: "failure"},

	"Assignment": {Icon: "assign"}, "Compute": {Icon: "compute"}, "Wait": {Icon: "clock"}, "WaitFrames": {Icon: "clock"},
	"End": {Icon: "end"}, "Noop": {Icon: "blank"},

	"DecoratorNot": {Icon: "not"}, "DecoratorLog": {Icon: "log"}, "DecoratorWeight": {Icon: "weight"},
	"DecoratorLoop": {Icon: "loop"}, "DecoratorLoopUntil": {Icon: "loop"}, "DecoratorRepeat": {Icon: "loop"},
	"DecoratorTime": {Icon: "clock"}, "DecoratorFrames": {Icon: "clock"}, "DecoratorCountLimit": {Icon: "constant"},
	"DecoratorAlwaysSuccess": {Icon: "success"}, "DecoratorAlwaysFailure": {Icon: "failure"},

	"Task": {Icon: "task"}, "Method": {Icon: "branch"},
	"WaitState": {Icon: "clock"}, "WaitFramesState": {Icon: "clock"}, "FSMReferencedBehavior": {Icon: "subtree"},
	"PrioritySelector": {"priority", graph.Violet}, "UtilitySelector": {"score", graph.Violet},
	"DecoratorPriority": {Icon: "priority"}, "DecoratorUtility": {Icon: "score"},
	"TimeLimit": {Icon: "hourglass"}, "Retry": {Icon: "reset"}, "PassLoop": {Icon: "loop"}, "ConditionalLoop": {Icon: "loop"},
	"RandomWait": {Icon: "clock"}, "MoveTo": {Icon: "pin"}, "RotateTo": {Icon: "redo"}, "PlayAnimation": {Icon: "play"},
	"SetBool": {Icon: "key"}, "SetInt": {Icon: "key"}, "SetFloat": {Icon: "key"}, "SetString": {Icon: "key"}, "SetVector": {Icon: "key"},
	"IsQueued": {Icon: "queue"}, "LocationGuard": {Icon: "pin"}, "CooldownGuard": {Icon: "hourglass"},
	"Effector": {"effector", graph.Green}, "Event": {"event", graph.Violet},
}

// StyleOf returns the style of a class.
func StyleOf(class *meta.Class) Style {
	own, family := classStyles[class.Name], familyStyles[class.Family]
	if class.Custom != nil && class.Custom.Kind == meta.SelectorNode {
		own = classStyles["Selector"]
	}
	return Style{cmp.Or(own.Icon, family.Icon, "blank"), cmp.Or(own.Tone, family.Tone)}
}

// A Background is a colour that a comment can have.
type Background struct {
	Name  string // as files hold it
	Title diag.Text
	Fill  color.NRGBA
}

// Backgrounds lists behaviac's comment colours, starting with none. The fills
// are stronger than behaviac's pastels, because cards only take a tint of them.
var Backgrounds = []Background{
	{"", diag.Say("No colour"), color.NRGBA{}},
	{"Red", diag.Say("Red"), fill(235, 100, 95)},
	{"Orange", diag.Say("Orange"), fill(245, 165, 85)},
	{"Green", diag.Say("Green"), fill(135, 200, 100)},
	{"Blue", diag.Say("Blue"), fill(95, 155, 240)},
	{"Violet", diag.Say("Violet"), fill(170, 125, 235)},
	{"LightViolet", diag.Say("Light violet"), fill(182, 182, 225)},
	{"BlueGray", diag.Say("Blue grey"), fill(112, 146, 160)},
	{"Gray", diag.Say("Grey"), fill(150, 150, 150)},
	{"DarkGray", diag.Say("Dark grey"), fill(90, 90, 90)},
}

func fill(r, g, b uint8) color.NRGBA { return color.NRGBA{R: r, G: g, B: b, A: 0xff} }
