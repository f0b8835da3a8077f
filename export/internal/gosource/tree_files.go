package gosource

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

const (
	treePrefix = "tree"
	// codesSuffix ends the name of the function with which a tree's code begins.
	codesSuffix = "_Codes"
	genSuffix   = "_gen.go"
)

// treeFile is where a tree is written.
type treeFile struct {
	tree, file string
	// function gives the gen.Tree. Every other name that the file declares is that, an underscore and more.
	function string
}

// oldTree is a file that an earlier run wrote. Only file is set if it cannot be understood.
type oldTree struct {
	treeFile
	in *folder
	// gen is the file's name for that package.
	hash, gen, description string
}

func isTreeFile(name string) bool {
	return strings.HasPrefix(name, treePrefix+"_") && strings.HasSuffix(name, genSuffix)
}

var treeHeading = regexp.MustCompile(`(?m)^func (\pL[\pL\p{Nd}]*)\(\) (\w+)\.Tree \{\s+return \w+\.Tree\{\s+Name: ("(?:[^"\\]|\\.)*"), Hash: "(\w+)"`)

func (f *folder) recallTree(file, text string) {
	old := oldTree{treeFile: treeFile{file: file}, in: f}
	if match := treeHeading.FindStringSubmatch(text); match != nil {
		description, _, hasCodes := strings.Cut(text[strings.Index(text, match[0]):], "\nfunc "+match[1]+codesSuffix+"(")
		if name, err := strconv.Unquote(match[3]); err == nil && hasCodes {
			old.tree, old.function, old.gen, old.hash, old.description = name, match[1], match[2], match[4], description
		}
	}
	f.trees = append(f.trees, old)
}

// treeNamer gives trees their files and functions.
type treeNamer struct{ files, functions scope }

func (p *plan) newTreeNamer(home *folder) treeNamer {
	n := treeNamer{scope{}, scope{}}
	for file := range home.files {
		n.files[file] = true
	}
	for _, old := range home.trees {
		delete(n.files, strings.ToLower(old.file))
	}
	for name := range home.declared {
		stem, _, _ := strings.Cut(name, "_")
		n.functions[stem] = true
	}
	reserve := func(d *declaration) {
		for _, suffix := range []string{propertiesSuffix, paramsSuffix, defaultsSuffix, optionsSuffix, bindingSuffix} {
			stem, _, _ := strings.Cut(companion(d.name, suffix), "_")
			n.functions[stem] = true
		}
	}
	for _, a := range p.agents {
		reserve(a.declaration)
	}
	for _, node := range p.nodes {
		reserve(node.declaration)
	}
	return n
}

// keep takes the names of an old file, and reports whether they were free.
func (n treeNamer) keep(old treeFile) bool {
	file := strings.ToLower(old.file)
	if n.files[file] || n.functions[old.function] {
		return false
	}
	n.files[file], n.functions[old.function] = true, true
	return true
}

func (n treeNamer) name(tree string) treeFile {
	const longest = 60 // in letters, so that it fits any file system
	// Disks differ in which other letters they take for the same.
	words := strings.FieldsFunc(strings.ToLower(tree), func(r rune) bool {
		return !unicode.Is(unicode.Unified_Ideograph, r) && (r < 'a' || r > 'z') && (r < '0' || r > '9') || r >= 0xF900
	})
	letters := []rune(strings.Join(words, "_"))
	stem := treePrefix + "_" + string(letters[:min(len(letters), longest)])
	file := stem + genSuffix
	for i := 2; n.files[file]; i++ {
		file = stem + "_" + strconv.Itoa(i) + genSuffix
	}
	n.files[file] = true
	return treeFile{tree, file, n.functions.claim(treePrefix + exported(tree))}
}
