// Package chart lays out plots, heatmaps and game trees as options for Apache
// ECharts.
//
// A chart is described once, as a [Plot], a [Heatmap] or a [Tree], and a [Group]
// of them is drawn for each width at which it is shown. ECharts draws the marks.
// The words around them are placed here, because at build time ECharts cannot
// measure text, and because its formatters would read a game such as {b} as a
// template.
//
// An option is complete as it stands. Its extra key "live" holds what a script
// needs in order to add tooltips and zoom.
package chart

import (
	"errors"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"
)

// The limits on a figure. They keep a page small enough to load.
const (
	MaxPoints = 250_000 // points of a plot, or cells of a heatmap
	MaxSide   = 10_000  // rows or columns of a heatmap
	MaxBars   = 1_000
	MaxSeries = 16
	MaxMarks  = 24 // marked lines and regions
	MaxNodes  = 300
	MaxCharts = 24  // charts in a group
	MaxLabel  = 200 // characters
)

// gutter is the gap between the panels of a group, in pixels.
const gutter = 16

// A Chart is what one panel shows. Once checked, it must not be changed.
type Chart interface {
	// Check says what is wrong with the chart. Only one that passes may be drawn.
	Check() error
	// Description says what the chart shows, for a reader who cannot see it.
	Description() string

	size() int
	// narrowest is the least width at which the chart is comfortable to read.
	narrowest() float64
	draw(*sheet)
}

// A Panel is one drawing: its size in pixels, and its ECharts option as JSON.
type Panel struct {
	Width, Height int
	Option        []byte
}

// A Group is one or more charts that stand side by side.
type Group struct {
	Charts []Chart
	// Titles is empty, or has a title for each chart.
	Titles []string
	// Columns is how many charts share a row where there is room. Zero leaves
	// the choice to the group.
	Columns int
}

// Check says what is wrong with the group, whose charts have passed their own checks.
func (g Group) Check() error {
	switch {
	case len(g.Charts) == 0:
		return errors.New("there are no charts")
	case len(g.Charts) > MaxCharts:
		return fmt.Errorf("%d charts are over the limit of %d", len(g.Charts), MaxCharts)
	}
	if g.Size() > MaxPoints {
		return fmt.Errorf("%s points and cells in all are over the limit of %s", count(g.Size()), count(MaxPoints))
	}
	return checkLabels(g.Titles...)
}

// Size counts the points, cells and positions of all the charts.
func (g Group) Size() int {
	n := 0
	for _, c := range g.Charts {
		n += c.size()
	}
	return n
}

// Description says what each chart shows, or names them where they are many.
func (g Group) Description() string {
	switch {
	case len(g.Titles) == 0:
		return g.Charts[0].Description()
	case len(g.Charts) > 4:
		return fmt.Sprintf("%d charts: %s. The first: %s",
			len(g.Charts), english.WordSeries(g.Titles, "and"), g.Charts[0].Description())
	}
	var parts []string
	for i, c := range g.Charts {
		parts = append(parts, g.Titles[i]+": "+c.Description())
	}
	return strings.Join(parts, " ")
}

// Draw lays the charts out for a column that is width pixels wide.
func (g Group) Draw(width int) ([]Panel, error) {
	columns := g.columns(width)
	each := float64((width+gutter)/columns - gutter)
	var panels []Panel
	for first := 0; first < len(g.Charts); first += columns {
		for _, s := range g.drawRow(first, min(first+columns, len(g.Charts)), each) {
			panel, err := s.panel()
			if err != nil {
				return nil, err
			}
			panels = append(panels, panel)
		}
	}
	return panels, nil
}

func (g Group) drawRow(first, end int, room float64) []*sheet {
	draw := func(i int, width, top float64) *sheet {
		s := newSheet(width, room, top)
		if len(g.Titles) > 0 {
			_, centred := g.Charts[i].(*Tree)
			s.title(g.Titles[i], centred)
		}
		g.Charts[i].draw(s)
		return s
	}
	var row []*sheet
	var top, height float64
	for i := first; i < end; i++ {
		s := draw(i, room, 0)
		// A square chart gives up the room that it does not fill, to be centred.
		if snug := max(s.used, 320); len(g.Charts) == 1 && snug < room {
			s = draw(i, snug, 0)
		}
		row = append(row, s)
		top = max(top, s.top)
	}
	// Neighbours begin and end level, whatever stands above and below them.
	for i, s := range row {
		if s.top < top {
			row[i] = draw(first+i, room, top)
		}
		height = max(height, row[i].height)
	}
	for _, s := range row {
		s.height = height
	}
	return row
}

// columns returns how many charts share a row, keeping the rows about equal.
func (g Group) columns(width int) int {
	const tightest = 150
	fit := func(each float64) int { return max(1, int(float64(width+gutter)/(each+gutter))) }
	n := len(g.Charts)
	if g.Columns > 0 {
		// On a phone, a pair that was asked for is better stacked than squeezed.
		each := float64(tightest)
		if g.Columns < 3 {
			each *= 2
		}
		return min(n, g.Columns, fit(each))
	}
	need := 0.0
	for _, c := range g.Charts {
		need = max(need, c.narrowest())
	}
	rows := (n + fit(need) - 1) / fit(need)
	return (n + rows - 1) / rows
}

// ShareScale gives the plots of the group one pair of axes, and its heatmaps one
// range of colours. It returns a group of copies.
func (g Group) ShareScale() (Group, error) {
	var x, y, values extent
	for _, c := range g.Charts {
		switch c := c.(type) {
		case *Plot:
			first, ok := g.Charts[0].(*Plot)
			if !ok || first.X.Log != c.X.Log || first.Y.Log != c.Y.Log {
				return g, errors.New("charts can share a scale only if their axes are of the same kind")
			}
			px, py := c.extents()
			if c.X.Names == nil {
				x.join(px)
			}
			y.join(py)
		case *Heatmap:
			if _, ok := g.Charts[0].(*Heatmap); !ok || c.Categories != nil {
				return g, errors.New("a heatmap can share a scale only with other heatmaps of numbers")
			}
			values.join(c.extent())
		default:
			return g, errors.New("a tree has no scale to share")
		}
	}
	shared := g
	shared.Charts = nil
	for _, c := range g.Charts {
		switch c := c.(type) {
		case *Plot:
			p := *c
			p.sharedX, p.sharedY = x, y
			shared.Charts = append(shared.Charts, &p)
		case *Heatmap:
			h := *c
			h.shared = values
			shared.Charts = append(shared.Charts, &h)
		}
	}
	return shared, nil
}
