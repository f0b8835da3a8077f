package gosource

import (
	"slices"
	"strings"
)

// A Use is a class of node that a tree for an agent type holds.
type Use struct{ Agent, Class string }

// gameMethod is a method of one of the runtime's game interfaces.
type gameMethod struct {
	name, signature, declarer string
	// classes are those whose nodes need it.
	classes []string
}

var gameMethods = []gameMethod{
	{"Position", "() runtime.Vector", "Locator", []string{"LocationGuard", "MoveTo", "RotateTo"}},
	{"MoveToward", "(target runtime.Vector, radius float32) runtime.Status", "Mover", []string{"MoveTo"}},
	{"StopMoving", "()", "Mover", []string{"MoveTo"}},
	{"Facing", "() runtime.Vector", "Rotator", []string{"RotateTo"}},
	{"RotateToward", "(target runtime.Vector) runtime.Status", "Rotator", []string{"RotateTo"}},
	{"StopRotating", "()", "Rotator", []string{"RotateTo"}},
	{"StartAnimation", "(name string, looping bool) bool", "Animator", []string{"PlayAnimation"}},
	{"IsAnimating", "(name string) bool", "Animator", []string{"PlayAnimation"}},
	{"StopAnimation", "(name string)", "Animator", []string{"PlayAnimation"}},
	{"RunTask", "(name, data string, first bool) runtime.Status", "TaskRunner", []string{"CustomTask"}},
	{"StopTask", "(name string)", "TaskRunner", []string{"CustomTask"}},
	{"RunService", "(service runtime.Service)", "ServiceRunner", []string{"GameService"}},
}

// planGameMethods gives skeletons to what an agent's trees need and it lacks. One could hide a method of an opaque struct.
func (p *plan) planGameMethods(a *agent) {
	if !a.ours || a.hand.opaque {
		return
	}
	for _, m := range gameMethods {
		if !a.members[m.name] && slices.ContainsFunc(m.classes, func(class string) bool { return slices.Contains(p.uses, Use{a.Name, class}) }) {
			a.members[m.name], a.gameMethods = true, append(a.gameMethods, m)
		}
	}
}

func (m gameMethod) write(s *source, typeName string) {
	signature := m.signature
	if strings.Contains(signature, "runtime.") {
		signature = strings.ReplaceAll(signature, "runtime.", s.use(runtimePackage)+".")
	}
	s.line("// %s is part of runtime.%s.\nfunc (%s *%s) %[1]s%[5]s {", m.name, m.declarer, receiver(typeName), typeName, signature)
	s.unwritten(typeName, m.name)
}
