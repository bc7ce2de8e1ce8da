// Package diagram draws positions, graphs, thermographs, orders and reductions in plain SVG.
//
// Throughout, what is Left's is solid and blue, and what is Right's is hollow and
// red. The colours are CSS variables, with those of a light page to fall back on.
package diagram

import (
	"cmp"
	"errors"
	"math"
)

// gutter is the gap between the panels of a figure, in pixels.
const gutter = 16

// smallRoom is the most that a diagram may take in a line or a cell.
const smallRoom = 300

// A Diagram does not change once made, and may be drawn from any goroutine.
type Diagram interface {
	// Description says what the diagram shows, for a reader who cannot see it.
	Description() string
	// draw keeps within room if it can do so and stay legible.
	draw(room float64, small bool) *canvas
}

// A Picture is one svg element, and its size in pixels.
type Picture struct {
	Width, Height int
	SVG           string
}

// Small draws d to stand in a line of text or a table's cell.
func Small(d Diagram) Picture { return d.draw(smallRoom, true).picture() }

// Draw draws d by itself in a column of the given width.
func Draw(d Diagram, width int) Picture { return d.draw(float64(width), false).picture() }

// Beside draws diagrams under their titles, to stand side by side in a column of
// the given width among so many charts. columns is how many should share a row,
// or 0 to leave that open. It also returns the width that each chart may have.
func Beside(diagrams []Diagram, titles []string, charts, width, columns int) (pictures []Picture, each int) {
	const narrowestChart, narrowestTitle = 300, 72
	need, elastic := max(narrowestChart*min(charts, 1), narrowestTitle), charts > 0
	for _, d := range diagrams {
		if _, ok := d.(*Thermographs); ok {
			need, elastic = max(need, narrowestThermograph), true
		} else {
			need = max(need, Draw(d, width).Width)
		}
	}
	panels, fit := len(diagrams)+charts, max(1, (width+gutter)/(need+gutter))
	rows := (panels + fit - 1) / fit
	if columns == 0 && !elastic {
		// Where their sizes differ much, they take fewer rows if each has just what it needs.
		if snug := titled(diagrams, titles, min(width, max(need, 160)), false); rowsOf(snug, width) < rows {
			return snug, 0
		}
	}
	columns = min(panels, fit, cmp.Or(columns, (panels+rows-1)/rows))
	each = (width+gutter)/columns - gutter
	return titled(diagrams, titles, each, columns < panels || charts > 0), each
}

func rowsOf(pictures []Picture, width int) (rows int) {
	used := width
	for _, p := range pictures {
		used += gutter + p.Width
		if used > width {
			rows, used = rows+1, p.Width
		}
	}
	return rows
}

// titled draws each diagram in room, so that all begin level below their titles.
// With fill, every panel takes all its room.
func titled(diagrams []Diagram, titles []string, room int, fill bool) []Picture {
	const lineHeight, margin = 16, 10
	headings, lines := make([][]string, len(titles)), 0
	for i, title := range titles {
		headings[i] = titleFont.wrap(title, float64(room))
		lines = max(lines, len(headings[i]))
	}
	pictures := make([]Picture, len(diagrams))
	for i, d := range diagrams {
		drawing := d.draw(float64(room), false)
		width := float64(room)
		if !fill {
			width = min(width, max(drawing.width, titleFont.widest(headings[i]))+2*margin)
		}
		top := float64(lines*lineHeight + 8)
		c := &canvas{width: max(width, drawing.width), height: top + drawing.height}
		for n, line := range headings[i] {
			c.text(titleFont, point{c.width / 2, float64(n*lineHeight + 10)}, middle, ink, line)
		}
		c.place(drawing, point{math.Floor((c.width - drawing.width) / 2), top})
		pictures[i] = c.picture()
	}
	return pictures
}

var errNothing = errors.New("there is nothing to draw")

// sideNames are by the sides of package ruleset.
var sideNames = [2]string{"Left", "Right"}
