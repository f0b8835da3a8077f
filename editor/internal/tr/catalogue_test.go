package tr

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/testdata/shared"
)

// keyArgument says which argument of each function is a key of the catalogue.
var keyArgument = map[string]int{"tr.T": 0, "tr.N": 1, "diag.Say": 0}

// sourceTexts returns every text that the editor can show, and where it is written.
func sourceTexts(t *testing.T) map[string]string {
	t.Helper()
	texts := map[string]string{}
	for _, text := range meta.Texts() {
		texts[text] = "the node catalog"
	}
	root := shared.Checkout(t)
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != root && (entry.Name()[0] == '.' || path == filepath.Join(root, "cmd", "espalier")):
			return fs.SkipDir
		case strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go"):
			return collect(t, path, texts)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return texts
}

func collect(t *testing.T, path string, texts map[string]string) error {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	for node := range ast.Preorder(file) {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			continue
		}
		name := types.ExprString(call.Fun)
		if !strings.Contains(name, ".") {
			name = file.Name.Name + "." + name
		}
		if i, wanted := keyArgument[name]; wanted {
			if text, ok := literal(call.Args[i]); ok {
				texts[text] = files.Position(call.Pos()).String()
			} else if !call.Ellipsis.IsValid() { // a wrapper, which passes on text that is collected elsewhere
				t.Errorf("%s: the text given to %s must be a literal, so that it can be translated", files.Position(call.Pos()), name)
			}
		}
	}
	return nil
}

func literal(expr ast.Expr) (string, bool) {
	switch e := expr.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(e.Value)
		return text, err == nil
	case *ast.BinaryExpr:
		left, leftOK := literal(e.X)
		right, rightOK := literal(e.Y)
		return left + right, leftOK && rightOK
	}
	return "", false
}

var blank = regexp.MustCompile(`%(?:\[(\d)\])?([\d.]*[a-z])|\{\w+\}`)

// blanks lists the verbs of a text with the arguments that they take, and its placeholders.
func blanks(text string) (found []string) {
	argument := 0
	for _, match := range blank.FindAllStringSubmatch(text, -1) {
		if match[2] == "" {
			found = append(found, match[0])
			continue
		}
		if argument++; match[1] != "" {
			argument = int(match[1][0] - '0')
		}
		found = append(found, fmt.Sprint(argument, match[2]))
	}
	slices.Sort(found)
	return found
}

func TestChineseIsComplete(t *testing.T) {
	chinese, err := assets.Catalogue("zh-Hans")
	if err != nil {
		t.Fatal(err)
	}
	texts := sourceTexts(t)
	for _, source := range slices.Sorted(maps.Keys(texts)) {
		hasWords := strings.ContainsFunc(blank.ReplaceAllString(source, ""), unicode.IsLetter)
		switch translation, ok := chinese[source]; {
		case !ok && hasWords:
			t.Errorf("assets/locales/zh-Hans lacks %q, from %s", source, texts[source])
		case ok && !slices.Equal(blanks(source), blanks(translation)):
			t.Errorf("%q does not have the blanks of %q", translation, source)
		}
	}
	for source := range chinese {
		if texts[source] == "" {
			t.Logf("assets/locales/zh-Hans has %q, which nothing says", source)
		}
	}
}

func TestErrorsAreWordedInTheLanguageInUse(t *testing.T) {
	t.Cleanup(func() { current.Store(nil) })
	problem := diag.Diagnostic{File: "a.xml", Line: 3, Message: diag.Say("the file does not exist")}
	for locale, want := range map[string]string{"en-GB": "a.xml:3: The file does not exist", "zh-CN": "a.xml:3: 文件不存在"} {
		if err := Use(locale); err != nil {
			t.Fatal(err)
		}
		if got := Error(fmt.Errorf("opening: %w", problem)); got != want {
			t.Errorf("%s: got %q, want %q", locale, got, want)
		}
	}
}
