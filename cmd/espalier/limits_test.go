//go:build linux

package main

import (
	"context"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/runtime/exported"
)

// capped runs a command in a process that the system ends at 768 MiB or 20 s of processor time. One that waits is given up on.
func capped(t *testing.T, args ...string) outcome {
	t.Helper()
	self, err := os.Executable()
	stopOn(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, "sh", append([]string{"-c", `ulimit -d 786432 && ulimit -t 20 && exec "$@"`, "sh", self}, args...)...)
	var stdout, stderr strings.Builder
	command.Env, command.Stdout, command.Stderr = append(os.Environ(), asProgram+"=1"), &stdout, &stderr
	_ = command.Run() // the status tells
	return outcome{command.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// refuses checks that a command has ended by itself, with a line that names a file and gives a reason.
func (o outcome) refuses(t *testing.T, file, reason string) {
	t.Helper()
	if (o.status == statusProblems || o.status == statusCannotRun) && !strings.Contains(o.stderr, "goroutine ") {
		for line := range strings.Lines(o.stdout + o.stderr) {
			if strings.Contains(line, file) && strings.Contains(line, reason) {
				return
			}
		}
	}
	t.Errorf("want %q about %s, got the status %d and\n%.600s\n%.600s", reason, file, o.status, o.stdout, o.stderr)
}

func smallProject() project { return newProject(row(2, acting), "", "") }

func (p project) with(name, text string) project {
	p[name] = text
	return p
}

// withPrefabs has the tree use the first of some prefabs, each of which has instances of the one that next gives.
func withPrefabs(count, instances int, next func(int) int) project {
	const instance = `<Node Class="PluginBehaviac.Nodes.Sequence" Id="#" PrefabName="../Prefabs/p%d" PrefabNodeId="0"/>`
	p := newProject(row(1, fmt.Sprintf(instance, 0)), "", "")
	for i := range count {
		p[fmt.Sprintf("Prefabs/p%d.xml", i)] = sourceTree(row(instances, fmt.Sprintf(instance, next(i))))
	}
	return p.with(fmt.Sprintf("Prefabs/p%d.xml", count), sourceTree(row(1, acting)))
}

func TestASourcePastALimitIsRefused(t *testing.T) {
	bomb := `<!DOCTYPE a [<!ENTITY e41 "ha">` + numbered(0, 40, `<!ENTITY e# "&e^;&e^;">`) + `]><Behavior Version="&e0;"/>`
	declaring := func(types string) project { return newProject(row(1, acting), "", types) }
	agents := func(more string) project {
		p := smallProject()
		return p.with(gameTypes, strings.Replace(p[gameTypes], "</agents>", more+"</agents>", 1))
	}
	structs := func(last int, fields string) string {
		return "<types>" + numbered(0, last, `<struct Type="S#">`+fields+`</struct>`) + fmt.Sprintf(`<struct Type="S%d"/></types>`, last+1)
	}
	for name, c := range map[string]struct {
		project
		file, reason string
	}{
		"nodes":           {newProject(row(limit.Nodes-1, acting), "", ""), "main.xml", "limit of 65535 nodes"},
		"levels":          {newProject(nested(limit.Depth+1, 1), "", ""), "main.xml", "limit of 1000 levels"},
		"nested elements": {newProject(strings.Repeat("<a>", 1_000_000), "", ""), "main.xml", "more than 4096 deep"},
		"elements":        {newProject(strings.Repeat("<a/>", 5_000_000), "", ""), "main.xml", "limit of 5000000 elements"},
		"attributes":      {newProject("<a "+numbered(1, 100_000, `a#=""`)+"/>", "", ""), "main.xml", "limit of 256 attributes"},
		"tree entities":   {smallProject().with(mainFile, bomb), "main.xml", "error"},
		"meta entities":   {smallProject().with(gameTypes, bomb), "game.meta.xml", "error"},
		"prefab circle":   {withPrefabs(3, 2, func(i int) int { return (i + 1) % 3 }), "main.xml", "contains itself"},
		"prefab doubling": {withPrefabs(60, 2, func(i int) int { return i + 1 }), "main.xml", "limit of 65535 nodes"},
		"prefab crowd":    {withPrefabs(2, 2000, func(i int) int { return i + 1 }), "main.xml", "limit of 200000 nodes"},
		"agent circle":    {agents(`<agent classfullname="A" base="B"/><agent classfullname="B" base="A"/>`), "game.meta.xml", "derives from itself"},
		"agent chain":     {agents(numbered(0, 5000, `<agent classfullname="A#" base="A^"/>`)), "game.meta.xml", "limit of 64 ancestors"},
		"struct circle": {
			declaring(`<types><struct Type="S"><Member Name="t" Type="T"/></struct><struct Type="T"><Member Name="s" Type="S"/></struct></types>`),
			"game.meta.xml", "contains itself",
		},
		"struct doubling": {
			newProject(row(1, acting), `<Member Name="s" Type="S0"/>`, structs(60, `<Member Name="a" Type="S^"/><Member Name="b" Type="S^"/>`)),
			"game.meta.xml", "limit of 10000 values",
		},
		"struct chain": {declaring(structs(5000, `<Member Name="a" Type="S^"/>`)), "game.meta.xml", "or 64 levels"},
		"blackboard circle": {
			declaring(`<blackboards><blackboard Name="A" Parent="B"/><blackboard Name="B" Parent="A"/></blackboards>`), "game.meta.xml", "derives from itself",
		},
		"blackboard chain": {
			declaring("<blackboards>" + numbered(0, 5000, `<blackboard Name="B#" Parent="B^"><key Name="k#" Type="int"/></blackboard>`) + "</blackboards>"),
			"game.meta.xml", "limit of 64 ancestors",
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := c.write(t)
			capped(t, "export", dir).refuses(t, c.file, c.reason)
			if _, err := os.Stat(filepath.Join(dir, "exported", "main.xml")); err == nil && c.file == "main.xml" {
				t.Error("the tree was exported")
			}
		})
	}
}

const (
	playing      = `{"version": 1, "tree": "main", "steps": [{"advance_ms": 1}]}`
	onlyScenario = "a.scenario.json"
)

// exportedProject has a scenario, and an export in one format.
func exportedProject(t *testing.T, p project, format string) (dir string, test []string) {
	dir = p.with(onlyScenario, playing).write(t)
	succeed(t, statusFine, "export", dir, "--format", format)
	return dir, []string{"test", "--exported", filepath.Join(dir, "exported"), filepath.Join(dir, onlyScenario)}
}

func TestAHugeFileOrAPipeIsRefused(t *testing.T) {
	for reason, replace := range map[string]func(path string) error{
		"limit of 128 MiB": func(path string) error { return os.Truncate(path, 64<<30) }, // it takes no room
		"a pipe or a device": func(path string) error {
			_ = os.Remove(path)
			return syscall.Mkfifo(path, 0o666)
		},
	} {
		for _, file := range []string{"game.workspace.xml", gameTypes, mainFile, "game.preview.json", onlyScenario, "exported/main.xml", "exported/meta/game.types.xml"} {
			t.Run(reason+"/"+file, func(t *testing.T) {
				dir, args := exportedProject(t, smallProject().with("game.preview.json", `{"version": 1, "speed": 1}`), "xml")
				if file == "game.preview.json" {
					args = []string{"run", dir, "main"}
				} else if file != onlyScenario && !strings.HasPrefix(file, "exported") {
					args = []string{"check", dir}
				}
				stopOn(t, replace(filepath.Join(dir, file)))
				if file == gameTypes && strings.Contains(reason, "pipe") { // the meta is looked for among files
					capped(t, args...).refuses(t, filepath.Base(file), "has no meta")
				} else {
					capped(t, args...).refuses(t, filepath.Base(file), reason)
				}
			})
		}
	}
}

func TestAnExportPastALimitIsRefused(t *testing.T) {
	tower := func(levels int) *exported.Node {
		n := &exported.Node{Class: "Noop", ID: levels}
		for id := range levels - 1 {
			n = &exported.Node{Class: "Sequence", ID: id, Children: []*exported.Node{n}}
		}
		return n
	}
	crowd := &exported.Node{Class: "Sequence"}
	for id := range limit.Nodes - 1 {
		crowd.Children = append(crowd.Children, &exported.Node{Class: "Noop", ID: id + 1})
	}
	dir, test := exportedProject(t, smallProject(), "xml")
	stopOn(t, os.Remove(filepath.Join(dir, "exported", "main.xml")))
	for _, format := range exported.Formats() {
		path := filepath.Join(dir, "exported", "main"+string(format))
		encode := func(top *exported.Node) []byte {
			data, err := format.Encode(&exported.Tree{Name: "main", AgentType: "Bot", Node: top})
			stopOn(t, err)
			return data
		}
		for top, reason := range map[*exported.Node]string{tower(limit.Depth + 1): "1000 levels", tower(3000): "1000 levels", crowd: "65535 nodes"} {
			writeText(t, path, string(encode(top)))
			capped(t, test...).refuses(t, "main"+string(format), reason)
		}
		// The lengths of the file, and of the first thing in it.
		for _, at := range map[exported.Format][]int{exported.BSON: {0, 12}, exported.BehaviacBSON: {0, 5}}[format] {
			data := encode(tower(2))
			binary.LittleEndian.PutUint32(data[at:], 1<<31-1)
			writeText(t, path, string(data))
			capped(t, test...).refuses(t, "main"+string(format), "cut short")
		}
		stopOn(t, os.Remove(path))
	}
}

func TestRecursionThroughADeepTreeEnds(t *testing.T) {
	const call = `<Node Class="Behaviac.Design.Nodes.ReferencedBehavior" Id="99999" ReferenceBehavior='const string "main"'/>`
	dir := newProject(strings.Replace(nested(limit.Depth, 0), holding(""), holding(call), 1), "", "").write(t)
	capped(t, "run", dir, "main", "--ticks", "1").refuses(t, "main", "subtrees are nested more than 500 deep")
}

func TestATreeAtTheLimitsRunsFromEveryFormat(t *testing.T) {
	for _, format := range []string{"xml", "bson", "behaviac-bson"} {
		_, test := exportedProject(t, newProject(nested(limit.Depth, 1), "", ""), format)
		succeed(t, statusFine, test...)
	}
	_, test := exportedProject(t, newProject(row(limit.Nodes-2, `<Node Class="PluginBehaviac.Nodes.Noop" Id="#"/>`), "", ""), "bson")
	succeed(t, statusFine, test...)
}

// BenchmarkGrowth does the same with 50,000 nodes.
func TestEveryTaskWorksOnADeepTree(t *testing.T) {
	dir := newProject(nested(limit.Depth, 2), "", "").write(t)
	for _, task := range tasks {
		t.Run(task.name, func(t *testing.T) { task.do(t, dir) })
	}
}
