package host

import (
	"encoding/json"
	"reflect"
	"strconv"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// Decoder reads what an [Encoder] wrote. It finds what a handle stands for.
type Decoder func(Handle) (Referent, error)

// Decode stores a value. What the data does not mention, such as a field that
// trees do not see, stays as it is. After an error, part of the value may be stored.
func (d Decoder) Decode(c Cell, data json.RawMessage) error {
	switch kind := c.Shape.Type.Kind; {
	case c.Shape.IsScalar():
		return decodeScalar(c, data)
	case kind == meta.KindString:
		var raw rawText
		if json.Unmarshal(data, &raw) == nil {
			*At[string](c.At, 0) = string(raw.Bytes)
			return nil
		}
		return c.unmarshal(data, At[string](c.At, 0))
	case c.textual() != nil:
		return c.unmarshal(data, c.textual())
	case kind == meta.KindStruct:
		return d.decodeFields(c, data)
	case kind == meta.KindVector, c.Shape.Kind == reflect.Array:
		return d.decodeList(c, data)
	case c.Shape.Kind == reflect.Map:
		return d.decodeEntries(c, data)
	}
	var handle *Handle
	var referent Referent
	err := c.unmarshal(data, &handle)
	if err == nil && handle != nil && handle.Label != "" {
		referent.Object = handle.Label
	} else if err == nil && handle != nil {
		referent, err = d(*handle)
	}
	if err == nil && !c.SetReferent(referent) {
		return c.misfit(data)
	}
	return err
}

func (c Cell) misfit(data json.RawMessage) error {
	return diag.Say("%.40s is not a value of the type %s", string(data), c.Shape.Type.Name)
}

func (c Cell) unmarshal(data json.RawMessage, into any) error {
	if json.Unmarshal(data, into) != nil {
		return c.misfit(data)
	}
	return nil
}

func decodeScalar(c Cell, data json.RawMessage) error {
	t, text := c.Shape.Type, string(data)
	if json.Unmarshal(data, &text) == nil && t.Kind == meta.KindEnum && t.Enum.Item(text) != nil {
		text = strconv.Itoa(int(t.Enum.Item(text).Number))
	}
	// A game's field can be wider than the meta's type, and hold more than a tree could store.
	value, err := c.reflect(), error(nil)
	switch {
	case value.Kind() == reflect.Bool:
		return c.unmarshal(data, At[bool](c.At, 0))
	case value.CanFloat():
		var f float64
		f, err = strconv.ParseFloat(text, value.Type().Bits())
		value.SetFloat(f)
	case value.CanUint():
		var n uint64
		n, err = strconv.ParseUint(text, 10, value.Type().Bits())
		value.SetUint(n)
	default:
		var n int64
		n, err = strconv.ParseInt(text, 10, value.Type().Bits())
		value.SetInt(n)
	}
	if err != nil {
		return c.misfit(data)
	}
	return nil
}

func (d Decoder) decodeFields(c Cell, data json.RawMessage) error {
	var fields map[string]json.RawMessage
	if err := c.unmarshal(data, &fields); err != nil {
		return err
	}
	for i, field := range c.Shape.Type.Struct.Fields {
		if given, ok := fields[field.Name]; ok {
			if err := d.Decode(c.Field(i), given); err != nil {
				return diag.Say("field %s: %s", field.Name, diag.Because(err))
			}
		}
	}
	return nil
}

func (d Decoder) decodeList(c Cell, data json.RawMessage) error {
	var items []json.RawMessage
	if err := c.unmarshal(data, &items); err != nil {
		return err
	}
	item := c.element
	if c.Shape.Kind != reflect.Array {
		// New memory, since the old may be shared with the value that this one is to replace.
		old := c.Copy()
		*c.vector(), item = vector{}, c.Item
		c.resize(len(items))
		reflect.Copy(c.slice(), old.slice())
	} else if len(items) != c.Shape.Go.Len() {
		return c.misfit(data)
	}
	for i, given := range items {
		if err := d.Decode(item(i), given); err != nil {
			return err
		}
	}
	return nil
}

func (d Decoder) decodeEntries(c Cell, data json.RawMessage) error {
	var entries [][2]json.RawMessage
	if err := c.unmarshal(data, &entries); err != nil {
		return err
	}
	if c.reflect().SetZero(); entries != nil {
		c.reflect().Set(reflect.MakeMap(c.Shape.Go))
	}
	for _, entry := range entries {
		pair := c.newEntry()
		for i := range pair {
			if err := d.Decode(pair[i], entry[i]); err != nil {
				return err
			}
		}
		if !pair[0].reflect().Comparable() {
			return c.misfit(data)
		}
		c.reflect().SetMapIndex(pair[0].reflect(), pair[1].reflect())
	}
	return nil
}

// SetReferent makes an agent reference or an object point to something, and reports whether it can.
func (c Cell) SetReferent(to Referent) bool {
	if t := c.Shape.Type; t.Kind == meta.KindAgent && to.Ref.Self != nil {
		return to.Ref.Class.Agent.Is(t.Agent) && c.SetRef(to.Ref)
	}
	if to.IsStub() {
		return c.setObject(reflect.ValueOf(to.Ref))
	}
	return c.setObject(reflect.ValueOf(to.Object))
}
