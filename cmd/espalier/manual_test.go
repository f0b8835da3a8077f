package main

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/testdata/shared"
)

var (
	linkPattern    = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	codePattern    = regexp.MustCompile("(?s)```.*?```|`[^`]*`")
	headingPattern = regexp.MustCompile(`(?m)^#+ (.*?)\r?$`)
	notInAnchors   = regexp.MustCompile(`[^\pL\pN _-]`)
)

func anchorsOf(page []byte) (anchors []string) {
	for _, heading := range headingPattern.FindAllSubmatch(page, -1) {
		anchors = append(anchors, strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(string(heading[1])), ""), " ", "-"))
	}
	return anchors
}

func TestEveryLinkOfTheManualLeadsSomewhere(t *testing.T) {
	checkout := os.DirFS(shared.Checkout(t))
	pages, err := fs.Glob(checkout, "docs/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatalf("no pages (%v)", err)
	}
	for _, name := range append(pages, "README.md") {
		page, err := fs.ReadFile(checkout, name)
		if err != nil {
			t.Fatal(err)
		}
		for _, link := range linkPattern.FindAllStringSubmatch(codePattern.ReplaceAllString(string(page), ""), -1) {
			target, anchor := name, link[2]
			if link[1] != "" {
				target = path.Join(path.Dir(name), link[1])
			}
			if _, err := fs.Stat(checkout, target); err != nil {
				t.Errorf("%s: %v", name, err)
			} else if content, _ := fs.ReadFile(checkout, target); anchor != "" && !slices.Contains(anchorsOf(content), anchor) {
				t.Errorf("%s: %s has no heading #%s", name, target, anchor)
			}
		}
	}
}
