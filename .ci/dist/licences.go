package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/image/font/sfnt"
)

// linked is what go list says of a package.
type linked struct {
	ImportPath, Dir      string
	CgoFiles, EmbedFiles []string
	Module               *module // nil in Go's own library
}

type module struct {
	Path, Version, Dir string
	Main               bool
}

// notices are texts by their headings.
type notices map[string]string

var (
	licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|OFL)([-_.].*)?$`)
	noticeName  = regexp.MustCompile(`(?i)^(patents|notice|third-party-notices)(\.txt|\.md)?$`)
	fontName    = regexp.MustCompile(`\.[ot]tf$`)
)

// openings lists, by package, the sources that open with terms that no licence file repeats, and the text that ends those.
var openings = map[string][]struct{ file, end, goos string }{
	"github.com/go-gl/gl/v2.1/gl":     {{"package.go", "// Package gl", ""}, {"KHR/khrplatform.h", "/* Khronos platform", ""}},
	"github.com/go-gl/glfw/v3.3/glfw": {{"glfw/deps/mingw/dinput.h", "#ifndef", "windows"}, {"glfw/deps/mingw/xinput.h", "#ifndef", "windows"}},
}

// notices returns the licences of all that the target's programs hold.
func (t target) notices() (string, error) {
	goRoot, err := output(exec.Command("go", "env", "GOROOT"))
	if err != nil {
		return "", err
	}
	all := notices{}
	err = all.addPackage(linked{Dir: goRoot, Module: &module{Path: "Go", Dir: goRoot}}, t.goos)
	if t.isWindows() {
		err = errors.Join(err, all.addFile("MinGW-w64's runtime", "/usr/share/doc/mingw-w64-common/copyright"))
	}
	for _, p := range t.programs {
		list, listErr := output(t.goCommand(p, "list", "-deps", "-json=ImportPath,Dir,CgoFiles,EmbedFiles,Module"))
		if listErr != nil {
			return "", listErr
		}
		for decoder := json.NewDecoder(strings.NewReader(list)); decoder.More(); {
			var pkg linked
			if err := decoder.Decode(&pkg); err != nil {
				return "", err
			}
			err = errors.Join(err, all.addPackage(pkg, t.goos))
		}
	}
	return all.String(), err
}

func (n notices) String() string {
	text, rule := "These programs hold the work of others, under the terms below.\n", strings.Repeat("=", 78)
	for _, heading := range slices.Sorted(maps.Keys(n)) {
		text += fmt.Sprintf("\n%s\n%s\n%[1]s\n\n%[3]s\n", rule, heading, strings.Trim(n[heading], "\n"))
	}
	return text
}

// addPackage fails if a package of another module has no licence between its folder and the module's.
func (n notices) addPackage(p linked, goos string) error {
	if p.Module == nil {
		return nil
	}
	licensed := p.Module.Main
	for dir := p.Dir; !p.Module.Main && strings.HasPrefix(dir, p.Module.Dir); dir = filepath.Dir(dir) {
		found, err := n.addFolder(p.Module, dir)
		if licensed = licensed || found; err != nil {
			return err
		}
	}
	if !licensed {
		return fmt.Errorf("%s has no licence file", p.Module.heading(p.Dir))
	}
	return errors.Join(n.addC(p, goos), n.addEmbedded(p))
}

// addC takes in the libraries that a package with C code carries in its subfolders.
func (n notices) addC(p linked, goos string) error {
	if len(p.CgoFiles) == 0 {
		return nil
	}
	for _, opening := range openings[p.ImportPath] {
		if opening.goos != "" && opening.goos != goos {
			continue
		}
		file := filepath.Join(p.Dir, opening.file)
		source, err := os.ReadFile(file)
		terms, _, found := strings.Cut(string(source), opening.end)
		if !found || !strings.Contains(terms, "Copyright") {
			return errors.Join(err, fmt.Errorf("%s no longer opens with its terms", file))
		}
		n[p.Module.heading(file)] = terms
	}
	return filepath.WalkDir(p.Dir, func(dir string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_, err = n.addFolder(p.Module, dir)
		}
		return err
	})
}

// addEmbedded takes in the licences beside embedded files, and fails on a font with none there.
func (n notices) addEmbedded(p linked) error {
	for _, name := range p.EmbedFiles {
		file := filepath.Join(p.Dir, name)
		licensed, err := n.addFolder(p.Module, filepath.Dir(file))
		switch {
		case err != nil:
		case fontName.MatchString(name) && !licensed:
			err = fmt.Errorf("%s has no licence file beside it", p.Module.heading(file))
		case fontName.MatchString(name):
			err = n.addFont(p.Module.heading(file), file)
		case p.ImportPath == "fyne.io/fyne/v2/theme" && path.Dir(name) == "icons":
			// Fyne takes them from Google's set, and does not carry that set's licence.
			err = n.addFile(p.Module.heading(filepath.Dir(file))+" (Material Design icons, by Google)", "/usr/share/common-licenses/Apache-2.0")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addFont copies what a font says of itself. For Fyne's emoji font, that is the only notice.
func (n notices) addFont(heading, file string) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	font, err := sfnt.Parse(data)
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	var lines []string
	for _, id := range []sfnt.NameID{sfnt.NameIDCopyright, sfnt.NameIDDescription, sfnt.NameIDDesigner, sfnt.NameIDLicense, sfnt.NameIDLicenseURL} {
		if line, err := font.Name(nil, id); err == nil {
			lines = append(lines, line)
		}
	}
	if len(lines) > 0 {
		n[heading] = strings.Join(lines, "\n")
	}
	return nil
}

// addFolder takes in a folder's licences and notices, and reports whether it has a licence.
func (n notices) addFolder(m *module, dir string) (licensed bool, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		name, file := entry.Name(), filepath.Join(dir, entry.Name())
		isLicence := licenceName.MatchString(name)
		if !entry.IsDir() && path.Ext(name) != ".go" && (isLicence || noticeName.MatchString(name)) {
			licensed, err = licensed || isLicence, errors.Join(err, n.addFile(m.heading(file), file))
		}
	}
	return licensed, err
}

func (n notices) addFile(heading, file string) error {
	text, err := os.ReadFile(file)
	n[heading] = string(text)
	return err
}

// heading names a file of the module.
func (m *module) heading(file string) string {
	within := filepath.ToSlash(strings.TrimPrefix(file, m.Dir))
	return strings.TrimSuffix(strings.TrimSpace(m.Path+" "+m.Version)+": "+strings.TrimPrefix(within, "/"), ": ")
}
