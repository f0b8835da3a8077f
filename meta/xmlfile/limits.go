package xmlfile

import (
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
)

const (
	// maxDepth keeps every recursive walk of a file within the stack. A level of a tree takes two.
	maxDepth = 4096
	// maxItems bounds the memory that a file's elements and attributes take.
	maxItems = 5_000_000
	// maxAttributes is for one element, whose attributes are searched one by one.
	maxAttributes = 256
	// maxIndents keeps the size of a deep tree's file in step with its nodes.
	maxIndents = 100
)

const tooLarge = "too-large"

// CheckSize refuses a text that is too large for [Parse], without parsing it.
func CheckSize(path, text string) error {
	if len(text) > maxItems && strings.Count(text, "<")-strings.Count(text, "</")+strings.Count(text, "=") > maxItems {
		return diag.Diagnostic{Code: tooLarge, File: path, Message: diag.Say("the file has more than the limit of %d elements and attributes", maxItems)}
	}
	return limit.CheckSize(path, int64(len(text)))
}

// exceed ends the scan at a limit.
func (s *scanner) exceed(why diag.Text) {
	s.exceeded = s.exceeded || !s.failed
	s.fail(why)
}
