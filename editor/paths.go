package editor

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/workspace"
)

// A pathField is a path that can be typed, pasted or browsed for. In Fyne's file dialog none can be typed.
type pathField struct {
	*kit.Entry
	row *fyne.Container
}

// A browser opens a file dialog, and passes on the path that is chosen.
type browser func(chosen func(path string))

func (e *editor) newPathField(placeholder, text string, browse browser) pathField {
	entry := e.host.NewEntry(placeholder)
	entry.SetText(text)
	button := e.host.NewButton(kit.Face{Icon: "folder", Label: tr.T("Browse…")}, func() {
		browse(func(path string) {
			entry.SetText(path)
			e.host.Focus(entry)
		})
	})
	return pathField{entry, container.NewBorder(nil, nil, nil, button, entry)}
}

// newSaveField suggests a file beside the workspace. It browses for a folder, because Fyne's save dialog empties the file that is chosen.
func (e *editor) newSaveField(name string) (file pathField) {
	file = e.newPathField(tr.T("Path"), e.fromWorkspace(name), func(chosen func(string)) {
		e.browseFolders(func(folder string) { chosen(filepath.Join(folder, filepath.Base(file.path()))) })
	})
	file.CursorColumn = len([]rune(file.Text))
	return file
}

// fromWorkspace takes a relative path to start at the workspace's folder.
func (e *editor) fromWorkspace(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(absolute(e.desk.Workspace().Dir()), path)
}

func (f pathField) path() string { return pasted(f.Text) }

// pasted understands a path as file managers and shells give it: in quotes, as a file URL, or from ~.
func pasted(text string) string {
	text = strings.Trim(text, "\"' \t\r\n")
	if link, err := url.Parse(text); err == nil && link.Scheme == "file" {
		if text = filepath.FromSlash(link.Path); len(text) > 1 && filepath.VolumeName(text[1:]) != "" {
			return text[1:]
		}
	}
	if rest, ok := strings.CutPrefix(text, "~"); ok && (rest == "" || os.IsPathSeparator(rest[0])) {
		if home, err := os.UserHomeDir(); err == nil {
			return home + rest
		}
	}
	return text
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}

func (e *editor) browseWorkspaces(chosen func(string)) { e.browseFiles(workspaceFiles{}, "")(chosen) }

// browseFiles offers the files that pass a filter, or all if that is nil. It starts in a folder, which "" makes the workspace's.
func (e *editor) browseFiles(filter storage.FileFilter, start string) browser {
	return func(chosen func(string)) {
		picker := dialog.NewFileOpen(func(file fyne.URIReadCloser, err error) {
			if e.desk.Report(err) && file != nil {
				chosen(filepath.FromSlash(file.URI().Path()))
				e.desk.Report(file.Close())
			}
		}, e.window)
		picker.SetFilter(filter)
		e.showPicker(picker, start)
	}
}

func (e *editor) browseFolders(chosen func(string)) {
	e.showPicker(dialog.NewFolderOpen(func(folder fyne.ListableURI, err error) {
		if e.desk.Report(err) && folder != nil {
			chosen(filepath.FromSlash(folder.Path()))
		}
	}, e.window), "")
}

// browseNearby gives a folder by its path from the workspace, which then holds on a teammate's machine too.
func (e *editor) browseNearby(chosen func(string)) {
	e.browseFolders(func(path string) {
		if relative, err := filepath.Rel(absolute(e.desk.Workspace().Dir()), path); err == nil {
			path = relative
		}
		chosen(filepath.ToSlash(path))
	})
}

func (e *editor) showPicker(picker *dialog.FileDialog, start string) {
	picker.SetView(dialog.ListView)
	if folder, err := storage.ListerForURI(storage.NewFileURI(e.fromWorkspace(start))); err == nil {
		picker.SetLocation(folder)
	}
	picker.Show()
	picker.Resize(e.window.Canvas().Size().SubtractWidthHeight(300, 160))
}

type workspaceFiles struct{}

func (workspaceFiles) Matches(file fyne.URI) bool {
	return strings.HasSuffix(strings.ToLower(file.Name()), workspace.Suffix)
}
