package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestCompletion(t *testing.T) {
	dir := newExample(t)
	const words, endings, folders = cobra.ShellCompDirectiveNoFileComp, cobra.ShellCompDirectiveFilterFileExt, cobra.ShellCompDirectiveFilterDirs
	for _, c := range []struct {
		line, want string
		kind       cobra.ShellCompDirective
	}{
		{"ru", "run", words},
		{"new ", "", folders},
		{"check ", "workspace.xml", endings},
		{"check DIR ", "", words},
		{"run DIR g", "gatekeeper guard", words},
		{"run DIR guard ", "", words},
		{"run nowhere g", "", words},
		{"export DIR guard g", "gatekeeper", words},
		{"render DIR keep", "keep_watch", words},
		{"export DIR --format b", "bson behaviac-bson", words},
		{"export DIR --format xml,bson,", "xml,bson,behaviac-bson xml,bson,go", words},
		{"check --explain unused-l", "unused-local", words},
		{"check DIR --ignore unreachable,unused-l", "unreachable,unused-local", words},
		{"test --exported out ", "scenario.json", endings},
		{"render DIR guard --theme ", "light dark", words},
		{"nodes IfE", "IfElse", cobra.ShellCompDirectiveDefault},
		{"nodes DIR IfE", "IfElse", words},
	} {
		args := []string{cobra.ShellCompNoDescRequestCmd}
		for word := range strings.SplitSeq(c.line, " ") {
			args = append(args, strings.Replace(word, "DIR", dir, 1))
		}
		got := strings.Join(strings.Fields(cli(t, args...).stdout), " ")
		if want := strings.TrimSpace(fmt.Sprintf("%s :%d", c.want, c.kind)); got != want {
			t.Errorf("%q gave %q, want %q", c.line, got, want)
		}
	}
}

func TestEachShellHasItsScript(t *testing.T) {
	for _, shell := range []string{"bash", "zsh", "fish", "powershell"} {
		cli(t, "completion", shell).expect(t, statusFine, cobra.ShellCompRequestCmd, "")
	}
}
