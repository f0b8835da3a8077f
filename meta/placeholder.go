package meta

// FullName returns the name with that of the type that declares it: "Guard::MoveTo".
func (m *Method) FullName() string { return m.Owner.Name + "::" + m.Name }

// Placeholders names what the game does not have yet: methods by their full names, and then nodes.
func (m *Meta) Placeholders() (names []string) {
	for _, a := range m.Agents {
		for _, method := range a.Methods {
			if method.Placeholder && !method.Task {
				names = append(names, method.FullName())
			}
		}
	}
	for _, n := range m.Nodes {
		if n.Placeholder {
			names = append(names, n.Name)
		}
	}
	return names
}
