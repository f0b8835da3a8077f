// Package behaviac debugs games that run on behaviac 3.6's C++ or C# runtime, and reads their logs.
//
// Both give the same lines of text, which name nodes but carry neither trees nor
// types. A reader follows every agent's running nodes and values through them, with
// the workspace at hand, and makes frames of the watched agent's. [Game] adds the
// connection and the commands, and [Log] the file.
package behaviac

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/espalier-bt/espalier/runtime"
)

const (
	rootClass    = "BehaviorTree"
	machineClass = "FSM"
	callClass    = "ReferencedBehavior"
	treeSuffix   = ".xml"
	enter, exit  = "enter", "exit"
)

// A message is a line of the form [tag]body. Free text has no tag.
type message struct{ tag, body string }

func parseMessage(line string) message {
	m := cutTag(strings.TrimRight(line, "\r\n"))
	if m.tag != "" && strings.Trim(m.tag, "0123456789") == "" { // C#'s running index
		return cutTag(m.body)
	}
	return m
}

func cutTag(text string) message {
	if tag, body, closed := strings.Cut(text, "]"); closed && len(tag) > 1 && tag[0] == '[' {
		return message{tag[1:], body}
	}
	return message{body: text}
}

func (m message) String() string {
	if m.tag == "" {
		return m.body
	}
	return "[" + m.tag + "]" + m.body
}

// A step is the body of a tick or a stop: AGENT TREE.xml->Class[id]:action [result] [count].
type step struct {
	// head is the agent and the tree. Either may hold spaces.
	head   string
	class  string
	node   int
	action string
	status runtime.Status
	count  int
}

func parseStep(body string) (s step, ok bool) {
	body, count := cutLast(body, " [")
	body, result := cutLast(body, " [")
	body, s.action = cutLast(body, ":")
	s.status = runtime.Failure
	if result == "success]" {
		s.status = runtime.Success
	}
	s.count, _ = strconv.Atoi(strings.TrimSuffix(count, "]"))
	s.head, s.class, s.node, ok = parseNode(body)
	return s, ok && strings.HasSuffix(count, "]")
}

// parseNode reads HEAD.xml->Class[id].
func parseNode(text string) (head, class string, id int, ok bool) {
	head, node := cutLast(text, treeSuffix+"->")
	class, number := cutLast(node, "[")
	id, err := strconv.Atoi(strings.TrimSuffix(number, "]"))
	return head, class, id, err == nil
}

func cutLast(text, separator string) (before, after string) {
	if at := strings.LastIndex(text, separator); at >= 0 {
		return text[:at], text[at+len(separator):]
	}
	return text, ""
}

// readable takes text that is not UTF-8 for GBK, the code page of most games that use behaviac.
func readable(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	for cut := 1; cut < utf8.UTFMax && cut < len(text); cut++ { // C++ cuts long messages, even within a character
		if whole := text[:len(text)-cut]; utf8.ValidString(whole) && !isASCII(whole) {
			return whole
		}
	}
	decoded, _ := simplifiedchinese.GBK.NewDecoder().String(text) // it replaces what it cannot read
	return decoded
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}
