package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
)

// cleanTown has one file of each kind, each with Chinese in it and all but the meta with a path.
func cleanTown() folder {
	const declaration = `<?xml version="1.0" encoding="utf-8"?>` + "\n"
	return town(folder{
		townWorkspace: declaration + `<workspace name="小镇" folder="./ai" export="./out" language="go" version="3">` + "\n</workspace>",
		townMeta:      declaration + town(nil)[townMeta],
		townTree: declaration + treeOf(5, item("Sequence", 0, "", children(
			calling(1, `Say("站住","誠")`), item("Sequence", 2, "PrefabName='../Prefabs/逃 跑/flee' PrefabNodeId='0'")))),
		"Prefabs/逃 跑/flee.xml": declaration + treeOf(5, item("Sequence", 0, "", children(
			calling(1, `Spawn("狼",2:7|9)`), item("ReferencedBehavior", 2, `ReferenceBehavior='const string "夜 班/rest"'`)))),
		"ai/夜 班/rest.xml": treeOf(5, calling(0, "Shout()")),
		// In GBK, the second byte of 誠 is a backslash.
		"测 试/main.scenario.json": `{"tree": "main", "steps": [` + "\n" + `{"expect": {"calls": ["Say(\"站住\",\"誠\")", "Spawn(\"狼\",2:7|9)", "Shout()"]}}]}`,
		"测 试/rest.scenario.json": `{"tree": "夜 班/rest", "steps": [` + "\n" + `{"expect": {"calls": ["Shout()"]}}]}`,
	})
}

var (
	attributeText = regexp.MustCompile(` +\w+="[^"]*"`)
	attributeList = regexp.MustCompile(`<\w+(?: +\w+="[^"]*")+`)
	pathText      = regexp.MustCompile(`\./ai|\./out|\.\./Prefabs/逃 跑/flee|夜 班/rest`)
)

func reverseAttributes(tag string) string {
	attributes := attributeText.FindAllString(tag, -1)
	slices.Reverse(attributes)
	return attributeText.ReplaceAllString(tag, "") + strings.Join(attributes, "")
}

// spellings are the ways in which people's tools save a text, which may be XML or JSON.
func spellings(t *testing.T) map[string]func(string) string {
	in := func(e encoding.Encoding) func(string) string {
		return func(text string) string {
			encoded, err := e.NewEncoder().String(text)
			if err != nil {
				t.Fatal(err)
			}
			return encoded
		}
	}
	byKind := func(xml, json func(string) string) func(string) string {
		return func(text string) string {
			if text[0] == '{' {
				return json(text)
			}
			return xml(text)
		}
	}
	replacing := func(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }
	paths := func(change func(string) string) func(string) string {
		return func(text string) string { return pathText.ReplaceAllStringFunc(text, change) }
	}
	return map[string]func(string) string{
		"BOM": in(unicode.UTF8BOM), "GBK": in(simplifiedchinese.GBK), "CRLF": replacing("\n", "\r\n"),
		"UTF-16": in(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)), "UTF-16BE": in(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"UTF-16 with no BOM": func(text string) string {
			return in(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM))("\n" + text)
		},
		"blank lines": func(text string) string { return "\n \n" + strings.Replace(text, "?>", "?>\n\n", 1) + "\n\n" },
		"comments":    byKind(replacing("?>", "?>\n<!-- <meta> 说明 -->"), replacing(`{"tree"`, "// 说明\n"+`{"tree"`)),
		"reordered": byKind(func(text string) string { return attributeList.ReplaceAllStringFunc(text, reverseAttributes) },
			func(text string) string {
				return regexp.MustCompile(`(?s)\{("tree": "[^"]*"), (.*)\}`).ReplaceAllString(text, "{$2, $1}")
			}),
		"backslashes": byKind(paths(replacing("/", `\`)), paths(replacing("/", `\\`))),
		"wrong case":  paths(replacing("/ai", "/AI", "Prefabs", "prefabs", "flee", "FLEE", "rest", "Rest")),
	}
}

func TestEverySpellingOfEveryFileGivesTheSameResult(t *testing.T) {
	result := func(t *testing.T, f folder) folder {
		dir := filepath.Join(t.TempDir(), "我的 game")
		if err := os.Rename(f.write(t), dir); err != nil {
			t.Fatal(err)
		}
		if got := cli(t, "test", dir); !strings.Contains(got.stdout, "2 passed, 0 failed") {
			t.Errorf("%+v", got)
		}
		return exportOf(t, dir)
	}
	clean := cleanTown()
	want := result(t, clean)
	for name, respell := range spellings(t) {
		t.Run(name, func(t *testing.T) {
			all := maps.Clone(clean)
			for path, text := range clean {
				all[path] = respell(text)
			}
			if diff := cmp.Diff(want, result(t, all)); diff != "" || maps.Equal(all, clean) {
				t.Errorf("nothing was respelt, or the export differs:\n%s", diff)
			}
		})
	}
}

func TestARenameKeepsAScenariosEncoding(t *testing.T) {
	const path = "测 试/rest.scenario.json"
	for _, name := range []string{"BOM", "GBK", "UTF-16"} {
		f, respell := cleanTown(), spellings(t)[name]
		want := respell(strings.Replace(f[path], "Shout", "Yell", 1))
		f[path] = respell(f[path])
		dir := f.write(t)
		cli(t, "rename", dir, "town::Guard::Shout", "Yell").expect(t, statusFine, "rest.scenario.json", "")
		if got := folderAt(dir)[path]; got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestASetUpIsReadAsPeopleWriteIt(t *testing.T) {
	const setup = `{"version": 1.0, "stubs": {"卫兵": {"mode": "%s"}},}`
	for text, says := range map[string]string{
		spellings(t)["GBK"](fmt.Sprintf(setup, "odd")):    `the stub of 卫兵 has the unknown mode`,
		spellings(t)["UTF-16"](fmt.Sprintf(setup, "odd")): `the stub of 卫兵 has the unknown mode`,
		`{"version": 1, "seed": 1, "seed": 2}`:            `"seed" is given twice`,
		`{"version": 1, "speed": "0,5"}`:                  `"speed" cannot be a JSON string`,
		`{"version": 1} // 说明`:                            "it has comments",
	} {
		cli(t, "run", town(folder{"town.preview.json": text}).write(t), "sound").expect(t, statusCannotRun, "", says)
	}
}
