package gosource

import (
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
	model "github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/runtime/gen/compile"
)

func (f *forest) withoutCode(old oldTree) *source {
	s := f.newTreeSource(old.file)
	s.imports[genPackage] = old.gen
	s.line("%s", old.description)
	writeCodes(s, old.function, nil)
	f.warnInterpreted(s, diag.Say("the tree %s is kept as it was last exported, but without its code, since the types have changed", old.tree))
	return s
}

func (f *forest) warnInterpreted(s *source, message diag.Text) {
	path := filepath.Join(f.folder.dir, filepath.FromSlash(s.file))
	f.warnings = append(f.warnings, diag.Diagnostic{Severity: diag.Warning, Code: "go-interpreted", File: path, Message: message})
}

func (f *forest) treeSource(file treeFile, tree *model.Tree) *source {
	s := f.newTreeSource(file.file)
	describeTree(s, f.meta, file.function, tree)
	var names, codes []string
	var shared, sharedName string
	for i, target := range f.targetsOf(tree) {
		if target.Name, target.Spell = file.function+"_", s.spellRecorded; i > 0 {
			target.Name += strconv.Itoa(i+1) + "_"
		}
		imports, taken := maps.Clone(s.imports), maps.Clone(s.taken)
		code, anyAgent, err := f.compiler.Tree(tree.Name, target)
		switch {
		case err != nil:
			s.imports, s.taken = imports, taken
			f.warnInterpreted(s, diag.Say("the tree %s has no code for a %s: %s", tree.Name, target.Agent.Name, diag.Because(err)))
		case !anyAgent:
			names, codes = append(names, target.Name), append(codes, code)
		case shared == "":
			shared, sharedName = code, target.Name
		default:
			s.imports, s.taken = imports, taken
		}
	}
	if shared != "" { // it comes last, as the code that fits when no other does
		names, codes = append(names, sharedName), append(codes, shared)
	}
	writeCodes(s, file.function, names)
	s.line("%s", strings.Join(codes, "\n"))
	return s
}

// targetsOf lists a tree's agent type and its subtypes. If none can be named, the engine reaches all their members.
func (f *forest) targetsOf(tree *model.Tree) []compile.Target {
	own := f.meta.Agent(tree.AgentType)
	if own == nil {
		return nil
	}
	if all := slices.DeleteFunc(slices.Clone(f.targets), func(t compile.Target) bool { return !t.Agent.Is(own) }); len(all) > 0 {
		return all
	}
	return []compile.Target{{Agent: own}}
}

func writeCodes(s *source, function string, names []string) {
	calls := make([]string, len(names))
	for i, name := range names {
		calls[i] = name + "Code()"
	}
	s.line("func %s%s() []%s.Code {\nreturn []%[3]s.Code{%s}\n}\n", function, codesSuffix, s.use(genPackage), strings.Join(calls, ", "))
}

// spellRecorded is spell for a type as a [meta.GoBinding] has it, or for a name of the file's own package.
func (s *source) spellRecorded(spelling string) string {
	t, _ := parseType(spelling) // the targets hold only what is well formed
	return s.spell(t)
}
