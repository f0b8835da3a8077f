package diag_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/espalier-bt/espalier/meta/diag"
)

func TestDiagnosticNamesItsPlace(t *testing.T) {
	d := diag.Diagnostic{
		Severity: diag.Warning, Code: "unknown-name", File: "a.xml", Line: 7,
		Node: diag.Node{ID: 3, Class: "Action"}, Field: "Method",
		Message: diag.Say("no %s", "Fly"), Fix: diag.Say("pick another"),
	}
	if want := "a.xml:7: warning: Action #3, Method: no Fly; pick another [unknown-name]"; d.Error() != want {
		t.Errorf("got %q, want %q", d.Error(), want)
	}
	got, err := json.Marshal(d)
	want := `{"severity":"warning","code":"unknown-name","file":"a.xml","line":7,"node":{"id":3,"class":"Action"},"field":"Method","message":"no Fly","fix":"pick another"}`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestNestedTextIsTranslated(t *testing.T) {
	chinese := map[string]string{"argument %d: %s": "参数 %d：%s", "not set": "未设置"}
	text := diag.Say("argument %d: %s", 2, diag.Because(diag.Say("not set")))
	if got := text.In(func(format string) string { return chinese[format] }); got != "参数 2：未设置" {
		t.Errorf("got %q", got)
	}
}

func TestFromKeepsOrSuppliesTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "gone.xml")
	_, err := os.ReadFile(path)
	if got := diag.From(err, ""); got[0].File != path || got[0].Code != "missing-file" {
		t.Errorf("got %v", got)
	}
	wrapped := fmt.Errorf("loading: %w", diag.List{{File: "own.xml"}, {Line: 2}})
	if got := diag.From(wrapped, "given.xml"); got[0].File != "own.xml" || got[1].File != "given.xml" {
		t.Errorf("got %v", got)
	}
}

func TestWarningsAloneAreNoError(t *testing.T) {
	list := diag.List{{Severity: diag.Warning}}
	if list.Err() != nil || append(list, diag.Diagnostic{}).Err() == nil {
		t.Error("Err must be set exactly when the list holds an error")
	}
}
