package export

import (
	"cmp"
	"strconv"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/xmlfile"
	"github.com/espalier-bt/espalier/runtime/exported"
)

// behaviac's exported meta lists the properties of each agent type that has any.

const (
	metaVersion = "1"

	tagProperties = 0x17
	tagAgents     = 0x1d
	tagAgent      = 0x1e
	tagProperty   = 0x1f
)

type agentEntry struct {
	name, base, signature string
	properties            []propertyEntry
}

type propertyEntry struct {
	name, spelling string
	// member is set if the game's type has the field. detail is then the class
	// that declares it, and otherwise its first value.
	member, static bool
	detail         string
}

func agentEntries(m *meta.Meta) []agentEntry {
	var entries []agentEntry
	for _, a := range m.Agents {
		entry := agentEntry{name: a.Name, base: a.Base, signature: agentSignature(a)}
		for _, v := range sortedMembers(a) {
			p := propertyEntry{
				name: v.Name, spelling: meta.ExportSpelling(declaredType(v.Spelling, v.Type)),
				member: !v.Custom && !a.Customized, static: v.Static, detail: v.Owner.Name,
			}
			if !p.member {
				p.detail = defaultText(v)
			}
			entry.properties = append(entry.properties, p)
		}
		if len(entry.properties) > 0 {
			entries = append(entries, entry)
		}
	}
	return entries
}

func behaviacMetaXML(m *meta.Meta) []byte {
	root := xmlfile.New("agents", "version", metaVersion, "signature", fileSignature(m))
	for _, entry := range agentEntries(m) {
		agent := root.Add(xmlfile.New("agent", "type", entry.name))
		if entry.base != "" {
			agent.Set("base", entry.base)
		}
		agent.Set("signature", entry.signature)
		list := agent.Add(xmlfile.New("properties"))
		for _, p := range entry.properties {
			detail := "defaultvalue"
			if p.member {
				detail = "agent"
			}
			list.Add(xmlfile.New("property", "name", p.name, "type", p.spelling,
				"member", strconv.FormatBool(p.member), "static", strconv.FormatBool(p.static), detail, p.detail))
		}
	}
	return xmlfile.NewExport(root, exported.Banner).Bytes()
}

func behaviacMetaBSON(m *meta.Meta) ([]byte, error) {
	return exported.WriteDialect(func(w *exported.DialectWriter) {
		w.Document(tagAgents, func() {
			w.Text(metaVersion, fileSignature(m))
			for _, entry := range agentEntries(m) {
				w.Document(tagAgent, func() { entry.write(w) })
			}
		})
	})
}

func (entry agentEntry) write(w *exported.DialectWriter) {
	w.Text(entry.name, cmp.Or(entry.base, "none"), entry.signature)
	w.Document(tagProperties, func() {
		for _, p := range entry.properties {
			w.Document(tagProperty, func() {
				w.Text(p.name, p.spelling, strconv.FormatBool(p.member), strconv.FormatBool(p.static), p.detail)
			})
		}
	})
}
