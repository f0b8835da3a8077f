package workspace

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/meta/xmlfile"
	"github.com/espalier-bt/espalier/workspace/internal/merge"
	"github.com/espalier-bt/espalier/workspace/internal/upgrade"
)

const additionsName = "behaviac.bb.xml"

// metaSources are the files that the types come from. Before behaviac 3.6 the game wrote one, and the
// designer kept its additions in another. Neither is ever written: edits go to a designer meta, which
// then holds everything, and takes in what is new whenever the game's file changes.
type metaSources struct {
	designer, game, additions metaSource

	// combined is the content of a designer meta that says what they all do; nil if the one that was read does.
	combined []byte
	problems diag.List
}

// A metaSource has no data if there is no such file.
type metaSource struct {
	path string
	data []byte
}

func (s metaSource) exists() bool { return s.data != nil }

func (s metaSource) parse() (*xmlfile.File, error) {
	data, err := merge.Unmark(s.path, s.data)
	if err != nil {
		return nil, err
	}
	return xmlfile.Parse(s.path, data)
}

func isOldMeta(data []byte) bool {
	tag := rootTag(data)
	return tag != nil && upgrade.IsOldMeta(tag)
}

// findMetaSources looks for a designer meta in the order in which behaviac's designer does.
func (w *Workspace) findMetaSources() (s metaSources, problems diag.List) {
	read := func(path string) metaSource {
		if !isFile(path) {
			return metaSource{path: path}
		}
		data, err := limit.ReadFile(path)
		problems = append(problems, diag.From(err, path)...)
		return metaSource{path, append([]byte{}, data...)}
	}
	folder := resolve(w.SourceDir(), metaFolder)
	usual, named := w.usualMetaPath(), w.namedMeta()
	candidates := []string{usual}
	for _, name := range namesEnding(folder, metaSuffix) {
		candidates = append(candidates, filepath.Join(folder, name))
	}
	candidates = append(candidates, resolve(w.Dir(), w.Stem()+metaSuffix), named)
	s.designer = read(candidates[max(0, slices.IndexFunc(candidates, isFile))])
	switch {
	case isOldMeta(s.designer.data) && filepath.Dir(s.designer.path) != folder:
		s.designer, s.game = metaSource{path: usual}, s.designer
	case named != s.designer.path:
		s.game = read(named)
	}
	if !s.designer.exists() || isOldMeta(s.designer.data) {
		s.additions = read(resolve(w.SourceDir(), additionsName))
	}
	if s.designer.exists() || s.game.exists() || s.additions.exists() && named == "" {
		return s, problems
	}
	missing := diag.Diagnostic{
		Code: "missing-meta", File: w.path, Line: w.file.Root.Line,
		Message: diag.Say("the workspace has no meta, so its types are unknown"), Fix: diag.Say("put it at %s", usual),
	}
	if named != "" {
		missing.Message = diag.Say("the meta %s does not exist, so the types are unknown", upgrade.NamedMeta(w.file.Root))
		missing.Fix = diag.Say("correct its path in the workspace file")
	}
	return metaSources{}, diag.List{missing}
}

func (w *Workspace) usualMetaPath() string {
	return resolve(w.SourceDir(), metaFolder+"/"+w.Stem()+metaSuffix)
}

// namedMeta returns the path of the meta that the workspace file names, or "". Many name a folder, which means nothing.
func (w *Workspace) namedMeta() string {
	if path := resolve(w.Dir(), upgrade.NamedMeta(w.file.Root)); !isDir(path) {
		return path
	}
	return ""
}

// combine reads the sources as one meta.
func (s *metaSources) combine() (m *meta.Meta, err error) {
	switch {
	case isOldMeta(s.designer.data):
		m, err = startFrom(s.designer)
	case s.designer.exists():
		if m, err = parseMeta(s.designer.path, s.designer.data); err == nil && s.game.exists() {
			m = s.followGame(m)
		}
		return m, err
	case s.game.exists():
		m, err = startFrom(s.game)
	default:
		m, err = meta.Parse(s.additions.path, meta.New().Bytes())
	}
	if err == nil && s.additions.exists() {
		err = s.absorb(m, s.additions, upgrade.Additions)
	}
	if err == nil {
		s.combined = m.Bytes()
	}
	return m, err
}

func startFrom(old metaSource) (*meta.Meta, error) {
	file, err := old.parse()
	if err != nil {
		return nil, err
	}
	file.Root.Set(upgrade.FingerprintAttribute, upgrade.Fingerprint(file.Root))
	return upgrade.Meta(old.path, file)
}

// followGame adds what the game has declared since the designer meta was saved. That meta is whole without it, so a failure only warns.
func (s *metaSources) followGame(m *meta.Meta) *meta.Meta {
	own, _ := s.designer.parse() // it has just been read
	game, err := s.game.parse()
	if err == nil && own.Root.Get(upgrade.FingerprintAttribute) != upgrade.Fingerprint(game.Root) {
		own.Root.Set(upgrade.FingerprintAttribute, upgrade.Fingerprint(game.Root))
		var followed *meta.Meta
		if followed, err = meta.Parse(s.designer.path, own.Bytes()); err == nil {
			err = s.absorb(followed, s.game, upgrade.Meta)
		}
		if err == nil {
			m, s.combined = followed, followed.Bytes()
		}
	}
	for _, problem := range diag.From(err, s.game.path) {
		problem.Severity = diag.Warning
		s.problems = append(s.problems, problem)
	}
	return m
}

func (s *metaSources) absorb(m *meta.Meta, from metaSource, read func(string, *xmlfile.File) (*meta.Meta, error)) error {
	file, err := from.parse()
	if err != nil {
		return err
	}
	other, err := read(from.path, file)
	if err == nil {
		s.problems = append(s.problems, upgrade.Absorb(m, other, from.path)...)
	}
	return err
}

// settingsOf is settingsIn, with the language that an old workspace leaves to its meta.
func (w *Workspace) settingsOf(root *xmlfile.Element) Settings {
	s := settingsIn(root)
	if path := resolve(w.Dir(), upgrade.NamedMeta(root)); root.Get("language") == "" && isFile(path) {
		data, _ := limit.ReadFile(path) // reading the meta reports a failure
		if file, err := xmlfile.Parse(path, data); err == nil {
			s.Language = cmp.Or(languageIn(file.Root), s.Language)
		}
	}
	return s
}
