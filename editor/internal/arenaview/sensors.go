package arenaview

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"github.com/espalier-bt/espalier/editor/arena"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/tr"
)

func senseWords(sense arena.Sense) string {
	switch sense {
	case arena.Position:
		return tr.T("Position")
	case arena.Walk:
		return tr.T("Walks there")
	case arena.Distance:
		return tr.T("Distance")
	}
	return tr.T("In sight")
}

func outletItem(o arena.Outlet) kit.Item {
	switch {
	case o.Service != "":
		return kit.Item{Icon: "service", Text: o.Service, Note: tr.T("Game Service")}
	case o.Method != "":
		return kit.Item{Icon: "call", Text: o.Method + "()", Note: tr.T("Method")}
	}
	return kit.Item{Icon: "variable", Text: o.Variable, Note: tr.T("Variable")}
}

func (s *settings) sensorRows() []fyne.CanvasObject {
	add := s.panel.host.NewButton(kit.Face{Icon: "plus", Label: tr.T("Add Sensor"), Ink: theme.ColorNamePrimary}, nil)
	add.OnTap = func() { s.panel.host.PickBelow(add, s.freeOutlets(), "") }
	rows := []fyne.CanvasObject{container.NewBorder(nil, nil, nil, add, heading(tr.T("Sensors")))}
	if len(s.draft.Sensors) > 0 {
		title := func(text string) fyne.CanvasObject { return kit.Inset(0, 4, kit.NewText(text, look.Muted)) }
		columns := pair(title(tr.T("Feeds")), title(tr.T("Measures")), title(tr.T("Of")), pair(title(tr.T("Range")), title(tr.T("Angle (°)"))))
		rows = append(rows, container.NewBorder(nil, nil, nil, kit.AtLeast(kit.RowHeight, 0, layout.NewSpacer()), columns))
	}
	for i := range s.draft.Sensors {
		rows = append(rows, s.sensorRow(i))
	}
	return rows
}

// freeOutlets lists the variables, methods and services that have no sensor yet.
func (s *settings) freeOutlets() (items []kit.Item) {
	for _, offer := range s.needs.Offers {
		if !slices.ContainsFunc(s.draft.Sensors, func(sensor arena.Sensor) bool { return sensor.Outlet == offer.Outlet }) {
			item := outletItem(offer.Outlet)
			item.Key, item.OnTap = item.Icon+item.Text, func() {
				s.draft.Sensors = append(s.draft.Sensors, arena.NewSensor(offer))
				s.fillLists()
			}
			items = append(items, item)
		}
	}
	return items
}

func (s *settings) sensorRow(i int) fyne.CanvasObject {
	sensor := &s.draft.Sensors[i]
	senses, ink := arena.Senses(nil), theme.ColorNameForeground
	if at := slices.IndexFunc(s.needs.Offers, func(o arena.Offer) bool { return o.Outlet == sensor.Outlet }); at >= 0 {
		senses = arena.Senses(s.needs.Offers[at].Type)
	} else {
		ink = theme.ColorNameWarning // the tree has no such outlet
	}
	things := []string{""}
	for _, t := range s.setup {
		things = append(things, t.Name)
	}
	unnamed := tr.T("The nearest player")
	if sensor.Sense == arena.Walk {
		unnamed = tr.T("Its argument")
	}
	cone := pair(layout.NewSpacer())
	if sensor.Sense == arena.InSight {
		cone = pair(s.bound(&sensor.Range), s.bound(&sensor.Angle))
	}
	outlet := outletItem(sensor.Outlet)
	remove := s.panel.host.NewButton(kit.Face{Icon: "trash", IconInk: look.Muted, Tip: tr.T("Remove the sensor")}, func() {
		s.draft.Sensors = slices.Delete(s.draft.Sensors, i, i+1)
		s.fillLists()
	})
	return container.NewBorder(nil, nil, nil, remove, pair(
		container.NewBorder(nil, nil, kit.Inset(0, 3, kit.NewIcon(outlet.Icon, look.Muted)), nil, kit.NewText(outlet.Text, ink)),
		choice(s, senses, sensor.Sense, senseWords, func(sense arena.Sense) { *sensor = sensor.Sensing(sense) }),
		choice(s, things, sensor.Of, func(name string) string { return cmp.Or(name, unnamed) }, func(name string) { sensor.Of = name }),
		cone))
}
