package scenario

import (
	"bytes"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/jsonfile"
)

// plainJSON takes a file as people write it, and returns standard JSON in which everything is still on its line.
func (s *Scenario) plainJSON(data []byte) ([]byte, comments, error) {
	root, problem := jsonfile.Parse(data)
	if problem != nil {
		return nil, nil, s.invalid(problem.Line, problem.Why)
	}
	if root.Value.Kind() != '{' {
		return nil, nil, s.invalid(1, diag.Say("a scenario is a JSON object, in braces"))
	}
	found := commentsIn(root)
	root.Standardize()
	return root.Pack(), found, nil
}

func lineOf(data []byte, text string) int {
	return jsonfile.LineAt(data, bytes.Index(data, []byte(text)))
}
