package workspace

import (
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// ranges warns of each constant in an operand that the inspector would refuse.
func (c *checker) ranges(n *Node, field string, o meta.Operand, bounds meta.Range) {
	switch o.Form {
	case meta.Constant:
		for _, why := range outOfRange(o.Value, bounds) {
			c.warn(n, "out-of-range", field, why)
		}
	case meta.Call:
		for i, arg := range o.Args {
			c.ranges(n, field, arg, o.Method.Params[i].Range())
		}
	case meta.Record:
		for i, part := range o.Args {
			c.ranges(n, field, part, o.Type.Struct.Fields[i].Range())
		}
	}
}

func outOfRange(v meta.Value, bounds meta.Range) (all []diag.Text) {
	if err := bounds.Check(v); err != nil {
		return []diag.Text{diag.Say("%s is out of range: %s", v.Phrase(), diag.Because(err))}
	}
	for i, item := range v.Items() {
		if v.Type().Kind == meta.KindStruct {
			bounds = v.Type().Struct.Fields[i].Range()
		}
		all = append(all, outOfRange(item, bounds)...)
	}
	return all
}
