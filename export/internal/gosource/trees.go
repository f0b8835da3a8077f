package gosource

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	model "github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/runtime/gen/compile"
)

const (
	// treesPackage holds the trees if they name a game's package. That can then import the
	// generated one, and a program that writes the meta compiles while the trees are out of date.
	treesPackage = "trees"
	treesFile    = "trees_gen.go"

	openFunc, namesFunc = "Open", "TreeNames"
	stampPrefix         = "// The trees' code is for the types with this digest: "
)

// forest writes the trees.
type forest struct {
	*plan
	// home is the folder that they go to, and sub the one below the generated package.
	home, sub *folder
	known     map[string]*model.Tree
	compiler  *compile.Compiler
	targets   []compile.Target
}

// treeFiles returns the files to remove, and then the trees'. written are the other generated files.
func (p *plan) treeFiles(in Input, written []File) ([]File, error) {
	f := forest{plan: p, known: map[string]*model.Tree{}}
	for _, tree := range slices.Concat(in.Others, in.Trees) {
		f.known[tree.Name] = tree
	}
	err := f.chooseHome(in.Names)
	if err == nil {
		f.compiler, err = compile.New(p.meta, f.find)
	}
	if err != nil {
		return nil, err
	}
	f.targets = surveyor{p, p.folder.checkPackage(written), f.home}.targets()
	stamp := f.stamp()
	listed, sources := f.sources(in, stamp == f.home.stamp)
	files, err := render(append(sources, f.listSource(listed, stamp)))
	return append(f.leftovers(listed), files...), err
}

func (f *forest) find(name string) (*model.Tree, error) {
	if tree := f.known[name]; tree != nil {
		return tree, nil
	}
	for _, other := range slices.Sorted(maps.Keys(f.known)) {
		if strings.EqualFold(other, strings.ReplaceAll(name, `\`, "/")) {
			return f.known[other], nil
		}
	}
	return nil, fs.ErrNotExist
}

func (f *forest) chooseHome(names []string) (err error) {
	f.home = f.folder
	f.sub, err = readFolder(filepath.Join(f.folder.dir, treesPackage), treesPackage)
	if f.sub != nil && f.sub.files[typesFile] { // another workspace is exported there
		f.sub, err = nil, inTheWay(filepath.Join(f.sub.dir, typesFile))
	}
	// A tree that has an error for now must not move the others back.
	isApart := f.sub != nil && slices.ContainsFunc(f.sub.trees, func(old oldTree) bool {
		return f.known[old.tree] == nil && slices.Contains(names, old.tree)
	})
	for _, tree := range f.known {
		runner := f.meta.Agent(tree.AgentType)
		isApart = isApart || runner != nil && slices.ContainsFunc(f.agents, func(a *agent) bool { return a.Is(runner) && a.isForeign() })
	}
	if !isApart {
		return nil // whatever is wrong below is no concern of ours
	}
	f.home = f.sub
	return err
}

// isForeign reports whether the struct, or one that it embeds as its base, is in a game's own package.
func (a *agent) isForeign() bool { return a.pkg != "" || a.base != nil && a.base.isForeign() }

// stamp changes with all that the trees' code rests on, apart from the trees.
func (f *forest) stamp() string {
	text := fmt.Appendln(nil, f.home.name, metaLiteral(f.meta, ""))
	for _, t := range f.targets {
		text = fmt.Appendln(text, t.Struct)
		for _, member := range t.Agent.AllMembers() {
			text = fmt.Appendln(text, t.Fields[member])
		}
		for _, method := range t.Agent.AllMethods() {
			text = fmt.Appendln(text, t.Methods[method])
		}
	}
	return fmt.Sprintf("%.8x", sha256.Sum256(text))
}

func (f *forest) oldTrees() []oldTree {
	if f.sub == nil {
		return f.folder.trees
	}
	return slices.Concat(f.folder.trees, f.sub.trees)
}

// sources writes the trees that were asked for. The others stay as they were last
// exported, though their code cannot outlast the types that it was written for.
func (f *forest) sources(in Input, sameTypes bool) (listed []treeFile, sources []*source) {
	namer, fresh, asked, settled := f.newTreeNamer(f.home), slices.Clone(in.Trees), scope{}, scope{}
	for _, tree := range fresh {
		asked[tree.Name] = true
	}
	for _, old := range f.oldTrees() {
		if asked[old.tree] || settled[old.tree] || !slices.Contains(in.Names, old.tree) {
			continue
		}
		settled[old.tree] = true
		now := f.known[old.tree]
		isUnchanged := now != nil && now.Hash() == old.hash
		switch {
		case sameTypes && old.in == f.home && (!isUnchanged || !f.leadsTo(now, asked, scope{})) && namer.keep(old.treeFile):
			listed = append(listed, old.treeFile)
		case isUnchanged:
			fresh = append(fresh, now)
		case namer.keep(old.treeFile):
			listed, sources = append(listed, old.treeFile), append(sources, f.withoutCode(old))
		}
	}
	slices.SortFunc(fresh, func(a, b *model.Tree) int { return strings.Compare(a.Name, b.Name) })
	for _, tree := range fresh {
		file := namer.name(tree.Name)
		listed, sources = append(listed, file), append(sources, f.treeSource(file, tree))
	}
	slices.SortFunc(listed, func(a, b treeFile) int { return strings.Compare(a.tree, b.tree) })
	return listed, sources
}

// leadsTo reports whether a tree is or names one of some, at any depth. Its code depends on those.
func (f *forest) leadsTo(tree *model.Tree, some, seen scope) bool {
	seen[tree.Name] = true
	for nodes := []*model.Node{tree.Root()}; len(nodes) > 0; nodes = nodes[1:] {
		nodes = append(append(nodes, nodes[0].Attachments...), nodes[0].Children...)
		for _, p := range nodes[0].Properties {
			name := strings.TrimSuffix(strings.TrimPrefix(p.Value, `const string "`), `"`)
			if other := f.known[name]; other != nil && !seen[name] && f.leadsTo(other, some, seen) {
				return true
			}
		}
	}
	return some[tree.Name]
}

// below returns a file's path below the generated package.
func (f *forest) below(in *folder, file string) string {
	if in != f.folder {
		return treesPackage + "/" + file
	}
	return file
}

func (f *forest) newTreeSource(file string) *source {
	s := f.home.newSource(f.below(f.home, file), generatedHeader)
	maps.Copy(s.taken, scope{"ok": true, "files": true, "bindings": true, "names": true, "tree": true})
	return s
}

func (f *forest) listSource(listed []treeFile, stamp string) *source {
	s := f.newTreeSource(treesFile)
	names, open, treeNames := f.names, f.open, f.treeNames
	if f.home != f.folder {
		names = maps.Clone(f.home.declared)
		open, treeNames = claimOwn(names, openFunc), claimOwn(names, namesFunc)
	}
	trees, types := names.claim("generatedTrees"), names.claim("generatedMeta")
	runtime, gen, metaName := s.use(runtimePackage), s.use(genPackage), s.use(metaPackage)
	s.line("%s%s\n\nconst _ = %s.Version1\n", stampPrefix, stamp, gen)
	s.line("// %s makes a library of the generated trees. Unless files is nil, it is an export folder,", open)
	s.line("// whose trees replace or add to them, and whose meta, if it has one, replaces theirs.")
	s.line("func %s(files %s.FS, bindings ...%s.Binding) (*%[3]s.Library, error) {", open, s.use("io/fs"), runtime)
	s.line("return %s.Open(files, %s(), %s(), bindings)\n}\n", gen, types, trees)
	s.line("// %s lists the generated trees.\nfunc %[1]s() (names []string) {", treeNames)
	s.line("for _, tree := range %s() {\nnames = append(names, tree.Name)\n}\nreturn names\n}\n", trees)
	s.line("func %s() []%s.Tree {\nreturn []%[2]s.Tree{", trees, gen)
	for _, file := range listed {
		s.line("%s(),", file.function)
	}
	s.line("}\n}\n\nfunc %s() *%s.Meta {\nreturn %s\n}", types, metaName, metaLiteral(f.meta, metaName))
	return s
}

func (f *forest) leftovers(listed []treeFile) (gone []File) {
	kept := scope{}
	for _, file := range listed {
		kept[file.file] = true
	}
	for _, old := range f.oldTrees() {
		if old.in != f.home || !kept[old.file] {
			gone = append(gone, File{Name: f.below(old.in, old.file), Remove: true})
		}
	}
	for _, other := range []*folder{f.folder, f.sub} {
		if other != nil && other != f.home && other.stamp != "" {
			gone = append(gone, File{Name: f.below(other, treesFile), Remove: true})
		}
	}
	return gone
}
