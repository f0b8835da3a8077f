package compile

import (
	"fmt"
	"go/scanner"
	"go/token"
	"slices"
	"strings"
	"unicode"
)

// chart is the flow chart of one function. Its blocks are printed in the order in which they are placed.
type chart struct{ blocks []*block }

// block is some statements, and then a jump to next. One with no next is only a return,
// which is not placed but written wherever it is jumped to.
type block struct {
	label, comment string
	statements     []statement
	// If test is set, the block goes to next if that holds, and else to otherwise.
	test            *condition
	next, otherwise *block

	reached, labelled bool
	// entrances counts the jumps to it.
	entrances int
}

// statement is Go code, with jumpMark for each of its targets in turn.
type statement struct {
	text    string
	targets []*block
	// declares is set if it declares a variable, which no goto may pass.
	declares bool
}

// jumpMark cannot be in designers' text once that is quoted.
const jumpMark = "\x00"

type condition struct{ holds, fails string }

func equal(x, y string) condition { return condition{x + " == " + y, x + " != " + y} }

// truth makes a condition of a name or call.
func truth(term string) condition { return condition{term, "!" + term} }

func newBlock(label string, number int) *block { return &block{label: fmt.Sprint(label, number)} }

func (c *chart) place(b *block) *block {
	c.blocks = append(c.blocks, b)
	return b
}

func (b *block) do(format string, args ...any) *block {
	b.statements = append(b.statements, statement{text: fmt.Sprintf(format, args...)})
	return b
}

func (b *block) declare(format string, args ...any) {
	b.do(format, args...).statements[len(b.statements)-1].declares = true
}

// leaveIf jumps from the middle of a block, after doing something if that is not empty.
func (b *block) leaveIf(condition, first string, to *block) {
	b.statements = append(b.statements, statement{text: "if " + condition + " {\n" + first + jumpMark + "\n}", targets: []*block{to}})
}

// choice is one case of a switch.
type choice struct {
	value string
	to    *block
}

// choose jumps by a value, and goes on in the block if it is none of those given.
func (b *block) choose(value string, choices ...choice) {
	s := statement{text: "switch " + value + " {\n"}
	for _, c := range choices {
		s.text, s.targets = s.text+"case "+c.value+":\n"+jumpMark+"\n", append(s.targets, c.to)
	}
	if s.text += "}"; len(choices) > 0 {
		b.statements = append(b.statements, s)
	}
}

func (b *block) jump(to *block) { b.next = to }

func (b *block) branch(test condition, yes, no *block) { b.test, b.next, b.otherwise = &test, yes, no }

// goal is where a jump to the block ends up.
func (b *block) goal() *block {
	for len(b.statements) == 0 && b.test == nil {
		b.reached, b = true, b.next
	}
	return b
}

// shorten marks what can be reached, and has each jump pass over the blocks that do nothing.
func (c *chart) shorten() {
	for pending := []*block{c.blocks[0].goal()}; len(pending) > 0; {
		b := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; b.reached {
			continue
		}
		b.reached = true
		follow := func(jump **block) {
			if *jump != nil {
				*jump = (*jump).goal()
				(*jump).entrances++
				pending = append(pending, *jump)
			}
		}
		for _, s := range b.statements {
			for i := range s.targets {
				follow(&s.targets[i])
			}
		}
		follow(&b.next)
		follow(&b.otherwise)
	}
}

// join moves a block that only one other leads to into that one, unless it starts a node.
func (c *chart) join() {
	for _, b := range c.blocks {
		for b.reached && !b.isEmpty() && b.test == nil && b.next.entrances == 1 && b.next.next != nil && b.next.comment == "" && b.next.isTail() {
			tail := b.next
			b.statements, b.next, tail.reached = append(b.statements, tail.statements...), tail.next, false
		}
	}
}

// isTail reports whether a block only stores, and then jumps.
func (b *block) isTail() bool {
	return b.test == nil && !slices.ContainsFunc(b.statements, func(s statement) bool { return s.declares || s.targets != nil })
}

func (b *block) isEmpty() bool { return len(b.statements) == 0 && b.test == nil }

func (c *chart) String() string {
	c.shorten()
	c.join()
	blocks := slices.DeleteFunc(c.blocks, func(b *block) bool { return !b.reached })
	bodies := make([]string, len(blocks))
	var following *block
	for i, b := range slices.Backward(blocks) {
		if !b.isEmpty() {
			bodies[i], following = b.body(following), b
		}
	}
	var text strings.Builder
	if first := blocks[0].goal(); first != following {
		text.WriteString(first.goTo() + "\n")
	}
	for i, b := range blocks {
		if b.comment != "" {
			text.WriteString("\n// " + b.comment + "\n")
		}
		if b.labelled {
			text.WriteString(b.label + ":\n")
		}
		text.WriteString(bodies[i])
	}
	return text.String()
}

func (b *block) goTo() string {
	if b.next == nil {
		return b.statements[0].text
	}
	b.labelled = true
	return "goto " + b.label
}

// body needs no jump to the block that follows.
func (b *block) body(following *block) string {
	text, next, scoped := "", b.next, false
	for _, s := range b.statements {
		for _, to := range s.targets {
			s.text = strings.Replace(s.text, jumpMark, to.goTo(), 1)
		}
		text, scoped = text+s.text+"\n", scoped || s.declares
	}
	switch {
	case b.test == nil:
	case b.next == b.otherwise:
		text += "_ = " + b.test.holds + "\n"
	case b.next == following:
		text += "if " + b.test.fails + " {\n" + b.otherwise.goTo() + "\n}\n"
	default:
		text, next = text+"if "+b.test.holds+" {\n"+b.next.goTo()+"\n}\n", b.otherwise
	}
	if scoped {
		text = "{\n" + text + "}\n"
	}
	if next != following {
		text += next.goTo() + "\n"
	}
	return text
}

// namesIn returns the names that some code uses: "a" for a.X, and both "s" and "s.at1" for s.at1.
func namesIn(code string) map[string]bool {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), nil, 0)
	names, name, selects := map[string]bool{}, "", false
	for {
		_, kind, text := s.Scan()
		if kind == token.EOF {
			return names
		} else if kind == token.IDENT && selects {
			names[name+"."+text] = true
		} else if kind == token.IDENT {
			name, names[text] = text, true
		}
		selects = kind == token.PERIOD
	}
}

const longestComment = 100

// commentText makes any text fit on one line of a comment, after other words.
func commentText(text string) string {
	words := strings.FieldsFunc(strings.ToValidUTF8(text, "?"), func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) })
	line := []rune(strings.Join(words, " "))
	if len(line) > longestComment {
		line = append(line[:longestComment], '…')
	}
	return string(line)
}
