package main

import (
	"fmt"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/coverage"
)

type coverageReport struct {
	coverage.Count
	Percentage float64 `json:"percent"`
	Minimum    float64 `json:"minimum,omitempty"`
	// Enough is false below the minimum, and if a tree that cannot be read might hide that.
	Enough bool           `json:"enough"`
	Trees  []treeCoverage `json:"trees"`
}

type treeCoverage struct {
	Tree string `json:"tree"`
	coverage.Count
	Gaps     []coverageGap `json:"gaps"`
	Problems diag.List     `json:"problems,omitempty"`
}

type coverageGap struct {
	Node  diag.Node     `json:"node"`
	Title string        `json:"title"`
	Kind  coverage.Kind `json:"kind"`
}

func coverageOf(measured coverage.Report, minimum float64) *coverageReport {
	r := &coverageReport{measured.Count, measured.Percent(), minimum, measured.Reaches(minimum), []treeCoverage{}}
	for _, t := range measured.Trees {
		tree := treeCoverage{t.Name, t.Count, []coverageGap{}, diag.From(t.Err, t.Name)}
		for _, gap := range t.Gaps {
			tree.Gaps = append(tree.Gaps, coverageGap{diag.Node{ID: gap.Place.Node, Class: gap.Place.Class}, gap.Title, gap.Kind})
		}
		r.Trees = append(r.Trees, tree)
	}
	return r
}

func (r *coverageReport) print(c *console, listsGaps bool) {
	for _, t := range r.Trees {
		if t.Problems != nil {
			c.print("%s: cannot be measured", t.Tree)
			for _, problem := range t.Problems {
				c.print("  %v", problem)
			}
		} else if listsGaps {
			c.print("%s: %v", t.Tree, t.Count)
			for _, gap := range t.Gaps {
				c.print("  #%d %s: %s", gap.Node.ID, gap.Title, gap.Kind.Phrase())
			}
		}
	}
	c.print("%s", r.verdict())
}

func (r *coverageReport) verdict() string {
	switch {
	case r.Enough:
		return fmt.Sprintf("coverage: %v", r.Count)
	case r.Percentage < r.Minimum:
		return fmt.Sprintf("coverage: %v, which is below %v%%", r.Count, r.Minimum)
	}
	return fmt.Sprintf("coverage: %v, but not every tree can be measured", r.Count)
}
