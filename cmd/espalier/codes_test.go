package main

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/testdata/shared"
)

var (
	// codeUse finds the value of a diagnostic's Code, and the first arguments of the helpers that make diagnostics.
	codeUse = regexp.MustCompile(`\bCode: +("[a-z-]+"|\w+)|\b(?:fail|warn|problem|report)\(((?:[\w.]+, ){0,2}(?:"[a-z-]+",)?)`)
	// codeConstant finds the names that may stand for a code.
	codeConstant = regexp.MustCompile(`(\w+) += "([a-z]+(?:-[a-z]+)+)"`)
	quoted       = regexp.MustCompile("`([a-z*-]+)`")
)

func TestEveryProblemCodeIsDocumented(t *testing.T) {
	checkout := os.DirFS(shared.Checkout(t))
	page, err := fs.ReadFile(checkout, "docs/checks.md")
	if err != nil {
		t.Fatal(err)
	}
	var documented []string
	for line := range strings.Lines(string(page)) {
		if cells := strings.Split(line, "|"); len(cells) > 2 {
			for _, match := range quoted.FindAllStringSubmatch(cells[1], -1) {
				documented = append(documented, match[1])
			}
		}
	}
	codes := codesIn(t, checkout)
	if !slices.Contains(codes, "bad-operand") || !slices.Contains(codes, "changed-on-disk") {
		t.Fatalf("the search misses codes: %v", codes)
	}
	for _, code := range codes {
		if !slices.ContainsFunc(documented, func(pattern string) bool { matches, _ := path.Match(pattern, code); return matches }) {
			t.Errorf("docs/checks.md lacks the code %s", code)
		}
	}
}

func codesIn(t *testing.T, checkout fs.FS) (codes []string) {
	t.Helper()
	var source strings.Builder
	err := fs.WalkDir(checkout, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		data, err := fs.ReadFile(checkout, name)
		source.Write(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	constants := map[string]string{}
	for _, match := range codeConstant.FindAllStringSubmatch(source.String(), -1) {
		constants[match[1]] = match[2]
	}
	for _, match := range codeUse.FindAllStringSubmatch(source.String(), -1) {
		for word := range strings.FieldsSeq(strings.ReplaceAll(match[1]+match[2], ",", "")) {
			if code, isConstant := constants[word]; isConstant {
				codes = append(codes, code)
			} else if word[0] == '"' {
				codes = append(codes, strings.Trim(word, `"`))
			}
		}
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}
