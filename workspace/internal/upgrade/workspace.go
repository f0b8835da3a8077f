package upgrade

import (
	"path"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta/xmlfile"
)

const (
	// WorkspaceVersion is the present version of a workspace file.
	WorkspaceVersion = 3
	// MetaAttribute is the attribute of a workspace that names a meta.
	MetaAttribute = "metafilename"
)

// NamedMeta returns the path that a <workspace> element gives for a meta, in either spelling.
func NamedMeta(root *xmlfile.Element) string {
	if name := strings.TrimSpace(root.Child("xmlmeta").Text()); name != "" {
		return path.Join(strings.ReplaceAll(strings.TrimSpace(root.Get("xmlmetafolder")), `\`, "/"), name)
	}
	return strings.TrimSpace(root.Get(MetaAttribute))
}

// Workspace converts a <workspace> element in place, and reports whether it was an old one.
func Workspace(root *xmlfile.Element) (wasOld bool) {
	version, _ := strconv.Atoi(strings.TrimSpace(root.Get("version"))) // none is 0
	if version >= WorkspaceVersion && root.Child("xmlmeta") == nil {
		return false
	}
	if named := NamedMeta(root); named != "" {
		root.SetBefore(MetaAttribute, named, func(other string) bool { return other != "name" })
	}
	root.Remove("xmlmetafolder")
	root.Replace("xmlmeta", nil)
	if whole := root.Get("useinttime"); whole != "" && root.Get("useintvalue") == "" {
		root.Set("useintvalue", strings.ToLower(whole))
	}
	root.Remove("useinttime")
	if export := root.Child("export"); export != nil {
		for _, target := range export.Children {
			convertFileCount(target)
		}
	}
	root.Set("version", strconv.Itoa(max(version, WorkspaceVersion)))
	return true
}

func convertFileCount(target *xmlfile.Element) {
	const present = "exportfilecount"
	unified := target.Child("exportunifiedfile")
	if unified == nil || target.Child(present) != nil {
		return
	}
	count := "-1"
	if strings.EqualFold(strings.TrimSpace(unified.Text()), "true") {
		count = "1"
	}
	unified.Name = present
	unified.SetText(count)
}
