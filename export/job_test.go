package export_test

import (
	"slices"
	"testing"

	"github.com/espalier-bt/espalier/export"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

func run(t testing.TB, w *workspace.Workspace, options export.Options) export.Result {
	t.Helper()
	job, err := export.Prepare(w, options)
	if err != nil {
		t.Fatal(err)
	}
	result, err := job.Write(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func errorsIn(problems diag.List) diag.List {
	return slices.DeleteFunc(slices.Clone(problems), func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
}
