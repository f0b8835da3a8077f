package main

import (
	"encoding/xml"
	"fmt"
	"path"
	"strings"
	"unicode"
)

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Seconds  junitTime   `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    junitText `xml:"name,attr"`
	Folder  junitText `xml:"classname,attr"`
	File    junitText `xml:"file,attr,omitempty"`
	Seconds junitTime `xml:"time,attr"`
	// Failure is for an expectation that is not met, and Error for a scenario that cannot be played.
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Note    junitText     `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Message junitText `xml:"message,attr"`
	Details junitText `xml:",chardata"`
}

// junitTime has no exponent, which the schema forbids.
type junitTime float64

func (t junitTime) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%.3f", float64(t)), nil }

// junitText spells out the characters that XML cannot hold or a viewer would not show, as \u001b.
type junitText string

func (t junitText) MarshalText() (text []byte, _ error) {
	for _, r := range string(t) {
		if unicode.IsControl(r) && r != '\n' && r != '\t' || r == 0xfffe || r == 0xffff {
			text = fmt.Appendf(text, `\u%04x`, r)
		} else {
			text = append(text, string(r)...)
		}
	}
	return text, nil
}

func junitOf(r testReport) []byte {
	suite := junitSuite{Name: "espalier"}
	for _, s := range r.Scenarios {
		c := junitCase{
			Name: junitText(path.Base(s.Name)), Folder: junitText(strings.ReplaceAll(path.Dir("espalier/"+s.Name), "/", ".")),
			File: junitText(s.File), Seconds: junitTime(s.took.Seconds()), Note: junitText(s.note),
		}
		if !s.Passed {
			problem := &junitProblem{junitText(s.Problems[0].Message.String()), junitText(s.Problems.Error())}
			if s.Tick > 0 {
				c.Failure = problem
			} else {
				c.Error = problem
			}
		}
		suite.add(c)
	}
	if r.Coverage != nil && r.Coverage.Minimum > 0 {
		c, verdict := junitCase{Name: "coverage", Folder: "espalier"}, junitText(r.Coverage.verdict())
		if c.Note = verdict; !r.Coverage.Enough {
			c.Failure = &junitProblem{verdict, verdict}
		}
		suite.add(c)
	}
	data, _ := xml.MarshalIndent(suite, "  ", "  ") // its types can all be written
	return []byte(xml.Header + "<testsuites>\n" + string(data) + "\n</testsuites>\n")
}

func (s *junitSuite) add(c junitCase) {
	s.Cases, s.Tests, s.Seconds = append(s.Cases, c), s.Tests+1, s.Seconds+c.Seconds
	if c.Failure != nil {
		s.Failures++
	} else if c.Error != nil {
		s.Errors++
	}
}
