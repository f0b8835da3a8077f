package meta

import (
	"strconv"
	"strings"
)

// RootAgent is the name of the type from which every agent derives.
const RootAgent = "behaviac::Agent"

// The built-in methods of every agent.
const (
	LogMessage     = "LogMessage"
	VectorAdd      = "VectorAdd"
	VectorClear    = "VectorClear"
	VectorContains = "VectorContains"
	VectorLength   = "VectorLength"
	VectorRemove   = "VectorRemove"
)

const taskParamPrefix = "_$local_task_param_$_"

// TaskParam returns the name of the hidden local that holds a task's i-th argument.
func TaskParam(i int) string { return taskParamPrefix + strconv.Itoa(i) }

// IsTaskParam reports whether the variable holds an argument of its tree's task.
func (v *Member) IsTaskParam() bool { return strings.HasPrefix(v.Name, taskParamPrefix) }

// IsBuiltin reports whether the runtime itself implements the method.
func (m *Method) IsBuiltin() bool { return m.Owner == rootAgent }

var statusEnum = &Enum{
	About: About{Name: "behaviac::EBTStatus"},
	Items: []*Item{
		{About: About{Name: "BT_INVALID", DisplayName: "Invalid"}, Number: 0},
		{About: About{Name: "BT_SUCCESS", DisplayName: "Success"}, Number: 1},
		{About: About{Name: "BT_FAILURE", DisplayName: "Failure"}, Number: 2},
		{About: About{Name: "BT_RUNNING", DisplayName: "Running"}, Number: 3},
	},
}

// rootAgent owns the built-in methods. They win over whatever a file says of them.
var rootAgent = newRootAgent()

func newRootAgent() *Agent {
	var (
		root   = &Agent{About: About{Name: RootAgent}, methods: map[string]*Method{}}
		text   = &Param{About: About{Name: "text"}, Spelling: "const char*", Type: String}
		list   = &Param{About: About{Name: "list"}, Spelling: "IList&", Type: anyVector, Writes: true}
		search = &Param{About: About{Name: "list"}, Spelling: "IList&", Type: anyVector}
		view   = &Param{About: About{Name: "list"}, Spelling: "const IList&", Type: anyVector}
		item   = &Param{About: About{Name: "item"}, Spelling: "const System::Object&", Type: anyItem}
	)
	add := func(name string, result *Type, params ...*Param) {
		method := &Method{
			About: About{Name: name}, Spelling: result.Name, Params: params,
			Static: true, Public: true, Result: result, Owner: root, place: len(root.Methods),
		}
		root.Methods, root.methods[name] = append(root.Methods, method), method
	}
	add(LogMessage, Void, text)
	add(VectorAdd, Void, list, item)
	add(VectorClear, Void, list)
	add(VectorContains, Bool, search, item)
	add(VectorLength, Int, view)
	add(VectorRemove, Void, list, item)
	return root
}

// New returns a meta that declares nothing of its own.
func New() *Meta {
	m := &Meta{Agents: []*Agent{{About: About{Name: RootAgent, DisplayName: RootAgent}, Origin: Origin{Implemented: true}}}}
	_ = m.Link() // nothing is declared, so nothing is wrong
	return m
}
