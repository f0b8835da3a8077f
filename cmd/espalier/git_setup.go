package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/espalier-bt/espalier/meta/atomicfile"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/workspace"
)

const gitAttributes = "merge=espalier diff=espalier"

// A gitSetup lists what had to be added to a repository.
type gitSetup struct {
	AttributesFile string   `json:"attributesFile"`
	Attributes     []string `json:"attributes"`
	Config         []string `json:"config"`
}

func gitSetupCommand(c *console) *cobra.Command {
	var program string
	command := &cobra.Command{
		Use:   "git-setup WORKSPACE",
		Short: "Make git merge and compare a workspace's files node by node",
		Long: "Name the workspace's trees, prefabs and meta in the repository's .gitattributes, and espalier's merge and diff\n" +
			"commands in its git config. git does not share the config, so run this once in every clone.",
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			w, err := c.open(args[0])
			if err == nil {
				program, err = driverProgram(program)
			}
			if err != nil {
				return err
			}
			setup, repository := gitSetup{Attributes: []string{}, Config: []string{}}, gitIn(command.Context(), w.Dir())
			if err := setup.addAttributes(repository, w); err != nil {
				return err
			}
			if err := setup.configure(repository, shellWord(filepath.ToSlash(program))); err != nil {
				return err
			}
			setup.print(c, args[0])
			return nil
		},
	}
	command.Flags().StringVar(&program, "program", "", "the `PROGRAM` that git is to run (default: this one, by its full path)")
	return command
}

// A gitRunner runs a git command, and returns what that printed without the last line end.
type gitRunner func(args ...string) (string, error)

func gitIn(ctx context.Context, dir string) gitRunner {
	return func(args ...string) (string, error) {
		out, err := exec.CommandContext(ctx, "git", append([]string{"-C", dir}, args...)...).Output()
		return strings.TrimRight(string(out), "\r\n"), gitFailure(err)
	}
}

// goRunFolder matches the folders, temporary or in the build cache, from which go run starts a program.
var goRunFolder = regexp.MustCompile(`[/\\](go-build\d*|[0-9a-f]{64}-d)[/\\]`)

// driverProgram prefers a full path, because git clients with a window often lack the shell's PATH.
func driverProgram(named string) (string, error) {
	if named != "" {
		found, err := exec.LookPath(named)
		if err != nil || filepath.Base(named) == named {
			return named, err
		}
		return filepath.Abs(found)
	}
	program, err := os.Executable()
	if err == nil && goRunFolder.MatchString(program) {
		err = errors.New("git cannot use a program that go run has built: install espalier first, or name it with --program")
	}
	return program, err
}

var plainWord = regexp.MustCompile(`^[\w./:-]+$`)

func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// addAttributes names only the workspace's own folders, since a game's repository has much other XML.
func (s *gitSetup) addAttributes(git gitRunner, w *workspace.Workspace) error {
	out, err := git("rev-parse", "--show-toplevel", "--show-prefix")
	if err != nil {
		return fmt.Errorf("git finds no repository for %s: %w", w.Path(), err)
	}
	top, prefix, _ := strings.Cut(out, "\n")
	s.AttributesFile = filepath.Join(top, ".gitattributes")
	held, err := limit.ReadFile(s.AttributesFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return diag.From(err, s.AttributesFile)
	}
	text, newline := string(held), "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	const allXML = "**/*.xml"
	places := [][2]string{{w.SourceDir(), allXML}, {w.PrefabDir(), allXML}}
	if w.HasMeta() && !liesIn(w.SourceDir(), w.MetaPath()) {
		places = append(places, [2]string{w.MetaPath(), ""})
	}
	for _, place := range places {
		relative, err := filepath.Rel(w.Dir(), place[0])
		fromTop := path.Join(prefix, filepath.ToSlash(relative))
		if err != nil || !filepath.IsLocal(fromTop) {
			return fmt.Errorf("%s lies outside the repository %s", place[0], top)
		}
		line := attributePattern(fromTop, place[1]) + " " + gitAttributes
		if slices.Contains(strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), line) {
			continue
		}
		if text != "" && !strings.HasSuffix(text, "\n") {
			text += newline
		}
		text, s.Attributes = text+line+newline, append(s.Attributes, line)
	}
	if len(s.Attributes) == 0 {
		return nil
	}
	return atomicfile.Write(s.AttributesFile, []byte(text))
}

var globSpecial = regexp.MustCompile(`[*?\[\\]`)

// attributePattern matches a path, or a glob below it, as .gitattributes spells that.
func attributePattern(fromTop, glob string) string {
	pattern := path.Join("/", globSpecial.ReplaceAllString(fromTop, `\$0`), glob)
	if !strings.ContainsAny(pattern, " \t\"") {
		return pattern
	}
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(pattern) + `"`
}

func (s *gitSetup) configure(git gitRunner, program string) error {
	for _, setting := range [][2]string{
		{"merge.espalier.name", "Espalier's merge by node"},
		// git expands what follows a percent sign, and quotes the path itself.
		{"merge.espalier.driver", strings.ReplaceAll(program, "%", "%%") + " merge --path=%P --marker-size=%L %O %A %B"},
		{"diff.espalier.command", program + " diff --"},
	} {
		key, value := setting[0], setting[1]
		if held, _ := git("config", "--local", "--get", key); held == value { // it fails for a key that is not set
			continue
		}
		if _, err := git("config", "--local", "--replace-all", key, value); err != nil {
			return fmt.Errorf("git cannot set %s: %w", key, err)
		}
		s.Config = append(s.Config, key+" = "+value)
	}
	return nil
}

func (s *gitSetup) print(c *console, workspaceName string) {
	if c.json {
		c.printJSON(s)
		return
	}
	if len(s.Attributes) > 0 {
		c.print("Added to %s, which you should commit:\n  %s", s.AttributesFile, strings.Join(s.Attributes, "\n  "))
	}
	if len(s.Config) > 0 {
		c.print("Set in this clone's git config:\n  %s", strings.Join(s.Config, "\n  "))
	}
	if len(s.Attributes)+len(s.Config) == 0 {
		c.print("This clone is set up already.")
	}
	c.print("git does not share its config, so each teammate runs once: espalier git-setup %s", shellWord(workspaceName))
}
