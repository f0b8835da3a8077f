package workspace

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/xmlfile"
	"github.com/espalier-bt/espalier/workspace/internal/upgrade"
)

// LanguageGo is the language of workspaces whose trees Espalier's runtime runs.
const LanguageGo = "go"

const defaultLanguage = "cpp"

// Settings is what a workspace file says. Whatever else the file holds is kept.
type Settings struct {
	// Name is a label; file names come from [Workspace.Stem].
	Name string
	// Folder and Export are the source and export folders, as the file writes them.
	Folder, Export string
	// Language is go, or cpp or cs for behaviac's runtimes.
	Language string
	// IntegerTime says that times are whole numbers.
	IntegerTime bool
	// XML and BSON say in which formats trees are exported.
	XML, BSON bool
	// Go says that Go code is exported too. GoFolder, as the file writes it, and GoPackage may be empty.
	Go                  bool
	GoFolder, GoPackage string
	// ExportOnSave has the editor export whenever it saves.
	ExportOnSave bool
}

// Extended reports whether trees may use what behaviac's runtimes cannot run.
func (s Settings) Extended() bool { return s.Language == LanguageGo }

func validSettings(path string, root *xmlfile.Element) error {
	refuse := func(line int, message diag.Text) error {
		return diag.Diagnostic{Code: "not-a-workspace", File: path, Line: line, Message: message}
	}
	if root.Name != "workspace" {
		return refuse(root.Line, diag.Say("this is not a workspace: its root element is <%s>, not <workspace>", root.Name))
	}
	if version := number(root.Get("version"), 0); version > upgrade.WorkspaceVersion {
		return refuse(root.Line, diag.Say("version %d was written by a newer Espalier; this one reads up to %d", version, upgrade.WorkspaceVersion))
	}
	s := settingsIn(root)
	for _, required := range [][2]string{{"folder", s.Folder}, {"export", s.Export}} {
		if required[1] == "" {
			return refuse(root.Line, diag.Say("the workspace does not give its %s attribute", required[0]))
		}
	}
	for _, name := range []string{"useintvalue", "useinttime", "exportonsave"} {
		if text := root.Get(name); text != "" && !isFlag(text) {
			return refuse(root.Line, diag.Say("%s must be true or false, not %q", name, text))
		}
	}
	for _, format := range []string{"xml", "bson", "go"} {
		if e := exportSwitch(root, format); e != nil && !isFlag(e.Text()) {
			return refuse(e.Line, diag.Say("<isexported> of %s must be True or False, not %q", format, e.Text()))
		}
	}
	return nil
}

// windowsOnly finds a drive or one of the designer's folder variables at the start of a path.
var windowsOnly = regexp.MustCompile(`^([A-Za-z]:|\$[A-Z]+)([\\/]|$)`)

// settingsProblems warns of what the workspace file says that is not taken as it was meant.
func (w *Workspace) settingsProblems() (problems diag.List) {
	warn := func(code string, message diag.Text) {
		problems = append(problems, diag.Diagnostic{Severity: diag.Warning, Code: code, File: w.path, Line: w.file.Root.Line, Message: message})
	}
	for written := range w.file.Root.Attrs {
		for _, name := range []string{"language", "useintvalue", "useinttime", "exportonsave", "xmlmetafolder", upgrade.MetaAttribute} {
			if written != name && strings.EqualFold(written, name) {
				warn("misspelt-field", diag.Say("the attribute %s is ignored; it is spelt %s", written, name))
			}
		}
	}
	for _, path := range []string{w.settings.Folder, w.settings.Export, w.settings.GoFolder} {
		if windowsOnly.MatchString(path) && !filepath.IsAbs(path) {
			warn("foreign-path", diag.Say("%s is a place on Windows; here it is taken for a folder beside the workspace file", path))
		}
	}
	return problems
}

func languageIn(root *xmlfile.Element) string {
	return strings.ToLower(strings.TrimSpace(root.Get("language")))
}

func settingsIn(root *xmlfile.Element) Settings {
	xml, goCode := exportSwitch(root, "xml"), root.Child("export").Child("go")
	return Settings{
		Name:         root.Get("name"),
		Folder:       strings.TrimSpace(root.Get("folder")),
		Export:       strings.TrimSpace(root.Get("export")),
		Language:     cmp.Or(languageIn(root), defaultLanguage),
		IntegerTime:  isTrue(cmp.Or(root.Get("useintvalue"), root.Get("useinttime"))),
		ExportOnSave: isTrue(root.Get("exportonsave")),
		XML:          xml == nil || isTrue(xml.Text()),
		BSON:         isTrue(exportSwitch(root, "bson").Text()),
		Go:           isTrue(exportSwitch(root, "go").Text()),
		GoFolder:     strings.TrimSpace(goCode.Child("folder").Text()),
		GoPackage:    strings.TrimSpace(goCode.Child("package").Text()),
	}
}

func exportSwitch(root *xmlfile.Element, format string) *xmlfile.Element {
	return root.Child("export").Child(format).Child("isexported")
}

// GoDir returns the folder that the settings give for Go code, or "" if they give none.
func (w *Workspace) GoDir() string {
	if w.settings.GoFolder == "" {
		return ""
	}
	return resolve(w.Dir(), w.settings.GoFolder)
}

// Bytes returns the content of the workspace file.
func (w *Workspace) Bytes() []byte { return w.file.With(w.settings.element(w.file.Root)).Bytes() }

// element writes the settings over source, touching only those that differ.
func (s Settings) element(source *xmlfile.Element) *xmlfile.Element {
	root, old := xmlfile.Derive(source, "workspace"), settingsIn(source)
	set := func(name, value, was string) {
		if value != was {
			root.SetBefore(name, value, func(other string) bool { return other == "version" })
		}
	}
	set("name", s.Name, old.Name)
	set("folder", s.Folder, old.Folder)
	set("export", s.Export, old.Export)
	set("language", s.Language, old.Language)
	set("useintvalue", strconv.FormatBool(s.IntegerTime), strconv.FormatBool(old.IntegerTime))
	set("exportonsave", strconv.FormatBool(s.ExportOnSave), strconv.FormatBool(old.ExportOnSave))
	if source == nil || s.XML != old.XML {
		setExportSwitch(root, "xml", s.XML)
	}
	if source == nil || s.BSON != old.BSON {
		setExportSwitch(root, "bson", s.BSON)
	}
	if s.Go != old.Go {
		setExportSwitch(root, "go", s.Go)
	}
	if s.GoFolder != old.GoFolder {
		exportSetting(root, "go", "folder").SetText(s.GoFolder)
	}
	if s.GoPackage != old.GoPackage {
		exportSetting(root, "go", "package").SetText(s.GoPackage)
	}
	return root
}

// exportSetting returns an element of a format's block, ready to be changed.
func exportSetting(e *xmlfile.Element, format, setting string) *xmlfile.Element {
	for _, name := range []string{"export", format, setting} {
		child := xmlfile.Derive(e.Child(name), name)
		e.Replace(name, []*xmlfile.Element{child})
		e = child
	}
	return e
}

func setExportSwitch(root *xmlfile.Element, format string, on bool) {
	e := exportSetting(root, format, "isexported")
	if e.SetText("False"); on {
		e.SetText("True")
	}
}

func isTrue(text string) bool  { return strings.EqualFold(strings.TrimSpace(text), "true") }
func isFalse(text string) bool { return strings.EqualFold(strings.TrimSpace(text), "false") }
func isFlag(text string) bool  { return isTrue(text) || isFalse(text) }
