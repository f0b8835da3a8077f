package review

import (
	"bytes"
	"context"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/crash"
	"github.com/espalier-bt/espalier/editor/internal/desk"
	"github.com/espalier-bt/espalier/editor/internal/git"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

const gitPatience = time.Minute

// A comparison sets whichever file is active against its saved self, or against a commit.
type comparison struct {
	commit *git.Commit // nil for the saved file
	// fetched has, by path, what git has given of the commit. An entry is nil while git is at work.
	fetched map[string]*fetched
	old     oldVersion
}

type fetched struct {
	data []byte
	err  error
}

// An oldVersion is kept from one edit to the next. It is read again for another tab, since a prefab may have changed there.
type oldVersion struct {
	fetched
	workspace.Version
	file desk.File
	meta *meta.Meta
}

func (c *comparison) name() string {
	if c.commit == nil {
		return tr.T("the saved file")
	}
	return c.commit.Short + " “" + c.commit.Subject + "”"
}

// Comparing reports whether a comparison is on.
func (p *Panel) Comparing() bool { return p.comparison != nil }

// CompareWithSaved shows what has been done to each file since it was saved.
func (p *Panel) CompareWithSaved() { p.compare(&comparison{}) }

// StopComparing ends the comparison.
func (p *Panel) StopComparing() { p.compare(nil) }

func (p *Panel) compare(c *comparison) {
	p.comparison, p.stop = c, -1
	if p.redraw(); c != nil && p.HasConflicts() {
		p.OnNews(tr.T("The differences will be shown once the merge conflicts are settled"))
	}
}

// withGit asks git about a file in the background. The answer is dropped if another workspace is open by then.
func withGit[T any](p *Panel, path string, ask func(context.Context, git.File) (T, error), then func(T, error)) {
	w := p.desk.Workspace()
	go func() {
		defer crash.Guard()
		ctx, cancel := context.WithTimeout(context.Background(), gitPatience)
		defer cancel()
		var answer T
		file, err := git.Find(ctx, path)
		if err == nil {
			answer, err = ask(ctx, file)
		}
		fyne.Do(func() {
			if w == p.desk.Workspace() {
				then(answer, err)
			}
		})
	}()
}

// OfferRevisions lets the user pick a commit from the active file's log, or type any revision.
func (p *Panel) OfferRevisions() {
	file := p.desk.ActiveFile()
	path, _ := p.source().OnDisk()
	p.OnNews(tr.T("Asking git…"))
	withGit(p, path, func(ctx context.Context, f git.File) ([]git.Commit, error) { return f.Log(ctx) }, func(log []git.Commit, err error) {
		if p.OnNews(""); p.desk.Report(err) && file == p.desk.ActiveFile() && !p.host.Busy() {
			p.host.Find(tr.T("Choose a commit, or type a branch, a tag or HEAD~2"), "", p.revisionItems(path, log))
		}
	})
}

func (p *Panel) revisionItems(path string, log []git.Commit) (items []kit.Item) {
	for _, c := range log {
		items = append(items, kit.Item{
			Key: c.Hash, Text: c.Subject, Note: c.Author + " · " + c.Date + " · " + c.Short, Keywords: c.Short + " " + c.Author + " " + c.Date,
			OnTap: func() { p.compareWithCommit(c) },
		})
	}
	var typed string
	return append(items, kit.Item{
		Key: "typed", Text: tr.T("The revision typed above"), Ink: look.Muted,
		OnSearch: func(query string) { typed = strings.TrimSpace(query) },
		OnTap:    func() { p.compareWithRevision(path, typed) },
	})
}

func (p *Panel) compareWithRevision(path, revision string) {
	if revision == "" {
		revision = "HEAD"
	}
	withGit(p, path, func(ctx context.Context, f git.File) (git.Commit, error) { return f.Resolve(ctx, revision) }, func(c git.Commit, err error) {
		if p.desk.Report(err) {
			p.compareWithCommit(c)
		}
	})
}

func (p *Panel) compareWithCommit(c git.Commit) {
	p.compare(&comparison{commit: &c, fetched: map[string]*fetched{}})
}

// oldVersion returns what the active file is compared with, or nil while git is still fetching that.
func (p *Panel) oldVersion(file desk.File) *oldVersion {
	c, w := p.comparison, p.desk.Workspace()
	path, saved := p.source().OnDisk()
	content := &fetched{data: saved}
	if c.commit != nil {
		if content = p.fetch(path); content == nil {
			return nil
		}
	}
	if c.old.file != file || c.old.meta != w.Meta() || !bytes.Equal(c.old.data, content.data) {
		if c.old = (oldVersion{fetched: *content, file: file, meta: w.Meta()}); content.err == nil {
			c.old.Version, c.old.err = workspace.ReadVersion(w, path, content.data)
		}
	}
	return &c.old
}

func (p *Panel) fetch(path string) *fetched {
	c := p.comparison
	if _, asked := c.fetched[path]; !asked {
		c.fetched[path] = nil
		withGit(p, path, func(ctx context.Context, f git.File) ([]byte, error) { return f.At(ctx, *c.commit) }, func(data []byte, err error) {
			c.fetched[path] = &fetched{data, err}
			p.redraw()
		})
	}
	return c.fetched[path]
}
