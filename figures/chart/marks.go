package chart

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
)

// A Mark is a line or a shaded region behind a plot. It is a line if one of its
// spans is a single number and the other is [Everywhere].
type Mark struct {
	Label string
	X, Y  Span
}

func (m Mark) isLine() bool {
	return (m.X.From == m.X.To && m.Y == Everywhere) || (m.Y.From == m.Y.To && m.X == Everywhere)
}

func (p *Plot) checkMarks() error {
	if len(p.Marks) > MaxMarks {
		return fmt.Errorf("%s marks are over the limit of %d", count(len(p.Marks)), MaxMarks)
	}
	for _, m := range p.Marks {
		err := cmp.Or(checkLabels(m.Label), p.X.check(m.X.From), p.X.check(m.X.To), p.Y.check(m.Y.From), p.Y.check(m.Y.To))
		if err != nil {
			return fmt.Errorf("the mark %.40q: %w", m.Label, err)
		}
	}
	return nil
}

// seen returns the marks with X across the sheet and Y up it. A region on an
// axis of names takes in the whole of its first and last bands.
func (f *frame) seen() []Mark {
	marks := slices.Clone(f.Marks)
	for i := range marks {
		m := &marks[i]
		if f.X.Names != nil && !m.isLine() {
			m.X = Span{m.X.From - 0.5, m.X.To + 0.5}
		}
		if f.sideways {
			m.X, m.Y = m.Y, m.X
		}
	}
	return marks
}

// A flag is the label of an upright mark. It flies above the plotting area, clear
// of the data; until it is hoisted, its y is measured from the top of that area.
type flag struct {
	label
	// pole is where the mark's line is, or 0 for a region.
	pole float64
}

// flags places the labels of upright marks, and returns the room that they need.
func (f *frame) flags() (flags []flag, room float64) {
	marks := slices.DeleteFunc(f.seen(), func(m Mark) bool { return m.Y != Everywhere || plain(m.Label) == "" })
	var poles []float64
	for _, m := range marks {
		if m.isLine() {
			poles = append(poles, f.x.at(m.X.From))
		}
	}
	// A raised flag's pole is drawn up to it, and must not run through a lower flag.
	clashes := func(g flag, careful bool) bool {
		b := g.box()
		if careful && slices.ContainsFunc(poles, func(x float64) bool { return x != g.pole && b.left-3 < x && x < b.right+3 }) {
			return true
		}
		return slices.ContainsFunc(flags, func(other flag) bool {
			return other.box().meets(box{b.left - 10, b.top, b.right + 10, b.bottom})
		})
	}
	slices.SortStableFunc(marks, func(a, b Mark) int { return cmp.Compare(b.X.From, a.X.From) })
	for _, m := range marks {
		middle := (f.x.at(f.x.clamp(m.X.From)) + f.x.at(f.x.clamp(m.X.To))) / 2
		l := label{text: wrap(m.Label, f.width*0.7, 3), x: middle, colour: ink, halo: true}
		g, aligns := flag{}, []string{"center"}
		if m.isLine() {
			g.pole, aligns = middle, []string{"center", "left", "right"}
		}
	raising:
		for l.y = -textHeight(l.text) / 2; ; l.y -= lineHeight {
			for _, careful := range []bool{true, false} {
				for _, l.align = range aligns {
					if g.label = l.within(0, f.width); !clashes(g, careful) && (g.x == l.x || l.align == "center") {
						break raising
					}
				}
			}
		}
		flags = append(flags, g)
		room = max(room, -g.box().top)
	}
	return flags, room
}

// hoist writes the flags, in the room that was left above the plotting area.
func (f *frame) hoist(flags []flag, room float64) {
	lowest := 0.0
	for _, g := range flags {
		lowest = min(lowest, g.box().top)
	}
	for _, g := range flags {
		g.y += f.top - room - lowest + 5
		f.unzoomed = append(f.unzoomed, g.element())
		if g.pole > 0 {
			f.unzoomed = append(f.unzoomed, object{
				"type": "line", "style": object{"stroke": muted},
				"shape": object{"x1": px(g.pole), "y1": px(g.box().bottom), "x2": px(g.pole), "y2": f.top},
			})
		}
	}
}

func (f *frame) drawMarks() {
	if len(f.Marks) == 0 {
		return
	}
	hidden := &opts.Label{Show: opts.Bool(false), Color: ink}
	lines := &opts.MarkLines{MarkLineStyle: opts.MarkLineStyle{
		Symbol: []string{"none", "none"}, Label: hidden, LineStyle: &opts.LineStyle{Color: muted, Width: 1.2, Type: "dashed"},
	}}
	areas := &opts.MarkAreas{MarkAreaStyle: opts.MarkAreaStyle{Label: hidden, ItemStyle: &opts.ItemStyle{Color: shaded}}}
	for _, m := range f.seen() {
		x, y := Span{f.x.clamp(m.X.From), f.x.clamp(m.X.To)}, Span{f.y.clamp(m.Y.From), f.y.clamp(m.Y.To)}
		switch name := plain(m.Label); {
		case !m.isLine():
			areas.Data = append(areas.Data, []opts.MarkAreaData{{Name: name, XAxis: x.From, YAxis: y.From}, {XAxis: x.To, YAxis: y.To}})
		case m.Y == Everywhere:
			lines.Data = append(lines.Data, opts.MarkLineNameXAxisItem{Name: name, XAxis: x.From})
		default:
			lines.Data = append(lines.Data, opts.MarkLineNameYAxisItem{Name: name, YAxis: y.From})
		}
		if m.Y != Everywhere && plain(m.Label) != "" {
			f.labelMark(m, box{f.x.at(x.From), min(f.y.at(y.From), f.y.at(y.To)), f.x.at(x.To), max(f.y.at(y.From), f.y.at(y.To))})
		}
	}
	// The marks have a series of their own, so that the legend cannot hide them.
	series := charts.SingleSeries{Id: "marks", Type: "line"}
	// On an axis of categories a region would run from the middle of a bar, so
	// the marks get a hidden twin of that axis.
	if f.sideways {
		twin := f.y.axis(axisStyle{})
		twin.extra["inverse"] = true
		f.yAxes, series.YAxisIndex = append(f.yAxes, twin), 1
	} else if f.Kind == Bar {
		f.xAxes, series.XAxisIndex = append(f.xAxes, f.x.axis(axisStyle{})), 1
	}
	extra := f.addSeries(series)
	extra["markLine"] = extended{lines, object{"silent": true, "precision": -1}}
	extra["markArea"] = extended{areas, object{"silent": true, "z": 1}}
}
