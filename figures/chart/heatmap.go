package chart

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize/english"
	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
)

// A Heatmap is a grid of cells, coloured by number or by category.
type Heatmap struct {
	// Rows holds numbers or, if there are Categories, indexes into them.
	// NaN is an empty cell.
	Rows       [][]float64
	Categories []string
	// Colours gives some of the categories a colour of the palette.
	Colours map[string]string
	// Label says what the colours measure.
	Label string
	// X and Y give labels and Names. Without Names, an axis counts from 0.
	X, Y Axis
	// Upward puts the first row at the bottom, as on a graph.
	Upward bool
	// HideValues omits the texts that stand in the cells where they fit.
	HideValues bool
	// Outline has the cells, as row and column, round which a line is drawn.
	Outline [][2]int

	shared extent
}

func (h *Heatmap) size() int { return len(h.Rows) * len(h.Rows[0]) }

func (h *Heatmap) extent() extent {
	e := h.shared
	for _, row := range h.Rows {
		e.add(row...)
	}
	return e
}

// Check implements [Chart].
func (h *Heatmap) Check() error {
	for i, row := range h.Rows {
		if len(row) != len(h.Rows[0]) {
			return fmt.Errorf("row %d is of length %s, but row 0 is of length %s; fill the gaps with None",
				i, count(len(row)), count(len(h.Rows[0])))
		}
		for j, v := range row {
			if err := checkSize(v); err != nil {
				return fmt.Errorf("rows[%d][%d]: %w", i, j, err)
			}
		}
	}
	switch {
	case !h.extent().some:
		return errors.New("there is no cell to draw")
	case h.size() > MaxPoints:
		return fmt.Errorf("%s cells are over the limit of %s", count(h.size()), count(MaxPoints))
	case max(len(h.Rows), len(h.Rows[0])) > MaxSide:
		return fmt.Errorf("%s by %s cells are over the limit of %s on a side",
			count(len(h.Rows)), count(len(h.Rows[0])), count(MaxSide))
	case len(h.Categories) > len(palette):
		return fmt.Errorf("%s categories are over the limit of %d", count(len(h.Categories)), len(palette))
	case h.X.Names != nil && len(h.X.Names) != len(h.Rows[0]):
		return fmt.Errorf("x has %s names, but there are %s columns", count(len(h.X.Names)), count(len(h.Rows[0])))
	case h.Y.Names != nil && len(h.Y.Names) != len(h.Rows):
		return fmt.Errorf("y has %s names, but there are %s rows", count(len(h.Y.Names)), count(len(h.Rows)))
	}
	for _, cell := range h.Outline {
		if cell[0] < 0 || cell[0] >= len(h.Rows) || cell[1] < 0 || cell[1] >= len(h.Rows[0]) {
			return fmt.Errorf("outline: there is no cell (%d, %d) in a map of %s by %s",
				cell[0], cell[1], count(len(h.Rows)), count(len(h.Rows[0])))
		}
	}
	labels := slices.Concat(h.Categories, h.X.Names, h.Y.Names, []string{h.Label, h.X.Label, h.Y.Label})
	return cmp.Or(checkLabels(labels...), checkColours(h.Categories, h.Colours))
}

// Description implements [Chart].
func (h *Heatmap) Description() string {
	text := fmt.Sprintf("Heatmap of %s by %s (%s, down the side) and %s (%s, across)", cmp.Or(h.Label, "values"),
		cmp.Or(h.Y.Label, "row"), count(len(h.Rows)), cmp.Or(h.X.Label, "column"), count(len(h.Rows[0])))
	var own extent
	cells := make([]int, len(h.Categories))
	for _, v := range slices.Concat(h.Rows...) {
		own.add(v)
		if h.Categories != nil && !math.IsNaN(v) {
			cells[int(v)]++
		}
	}
	if h.Categories == nil {
		return plain(fmt.Sprintf("%s, from %s to %s.", text, numberText(own.low, 4), numberText(own.high, 4)))
	}
	var parts []string
	for i, name := range h.Categories {
		parts = append(parts, fmt.Sprintf("%s (%s)", name, count(cells[i])))
	}
	return plain(text + ". Its cells are " + english.WordSeries(parts, "and") + ".")
}

func (h *Heatmap) narrowest() float64 { return 300 }

func (h *Heatmap) draw(s *sheet) {
	var colours []color.NRGBA
	shade := func(v float64) int { return int(v) }
	if h.Categories != nil {
		colours = h.drawCategories(s)
	} else {
		colours = ramp()
		e := h.extent()
		h.drawRamp(s, e)
		shade = func(v float64) int {
			return int(math.Round((v - e.low) / cmp.Or(e.high-e.low, 1) * (rampSteps - 1)))
		}
	}
	s.heading(h.Y.Label)
	x, y := bands(counted(h.X.Names, len(h.Rows[0]))), bands(counted(h.Y.Names, len(h.Rows)))
	cell := h.layOut(s, x, y)
	inside := s.area(x, y)
	s.writeTicks(x, y)
	s.footing(h.X.Label, x)
	s.setAxes(x, y, seams(x, cell), seams(y, cell))

	r := newRaster(len(x.names), len(y.names), colours)
	cells := &liveCells{Label: h.Label, Categories: h.Categories}
	for i, row := range h.Rows {
		cells.Rows = append(cells.Rows, row)
		if h.Upward {
			i = len(h.Rows) - 1 - i
		}
		for j, v := range row {
			if !math.IsNaN(v) {
				r.SetColorIndex(j, i, uint8(1+shade(v)))
			}
		}
	}
	s.bitmap = imageElement(r.uri(), inside)
	s.live = live{Kind: "cells", Zoom: "xy", X: x.live(h.X), Y: y.live(h.Y), Cells: cells}
	if need, ok := h.valueWidth(); ok && need <= x.length()/x.span() && y.length()/y.span() >= lineHeight {
		h.writeValues(s, func(v float64) string { return inkOn(colours[shade(v)]) })
	}
	h.drawOutline(s)
}

// drawOutline draws each side of an outlined cell that has no such cell beyond it. The sides are
// the pieces of one broken line, so that they follow their cells in a zoom.
func (h *Heatmap) drawOutline(s *sheet) {
	inside := map[[2]int]bool{}
	for _, cell := range h.Outline {
		inside[cell] = true
	}
	var points [][]any
	for _, cell := range h.Outline {
		for _, step := range [][2]int{{-1, 0}, {0, 1}, {1, 0}, {0, -1}} {
			if inside[[2]int{cell[0] + step[0], cell[1] + step[1]}] {
				continue
			}
			down, across := float64(step[0])/2, float64(step[1])/2
			x, y := float64(cell[1])+across, float64(cell[0])+down
			points = append(points, []any{x - down, y - across}, []any{x + down, y + across}, []any{"-", "-"})
		}
	}
	if points == nil {
		return
	}
	extra := s.addSeries(charts.SingleSeries{Type: "line", Data: points})
	extra["lineStyle"] = object{"color": ink, "width": 2.5, "cap": "square"}
	extra["symbol"], extra["silent"], extra["z"] = "none", true, 4
}

// counted returns names, or else the numbers from 0.
func counted(names []string, n int) []string {
	for i := len(names); i < n; i++ {
		names = append(names, strconv.Itoa(i))
	}
	return names
}

// layOut makes the cells square, unless the map would then be a sliver or their
// values would not fit. It returns their shorter side.
func (h *Heatmap) layOut(s *sheet, x, y *scale) float64 {
	const roomiest, tallest, right = 34, 600, 6
	rows, columns := y.span(), x.span()
	fill := func(margin float64) (width, height float64) {
		need, _ := h.valueWidth()
		across := (s.width - margin - right) / columns
		limit := float64(tallest)
		if h.Y.Names == nil {
			limit = 480
		}
		height = min(across, roomiest, limit/rows)
		width = height
		if need > width && need <= across {
			width = need
		}
		if columns > 2*rows {
			height = max(height, min(20, 240/rows))
		} else if rows > 2*columns {
			width = max(width, min(across, roomiest, 240/columns))
		}
		// Whole pixels keep the seams between large cells even.
		if min(width, height) >= 12 {
			return math.Floor(width), math.Floor(height)
		}
		return width, height
	}
	// The margin and the cells depend on each other, so the margin is first guessed.
	margin := min(widest(y.names), s.nameWidth) + tickGap + 2
	width, height := fill(margin)
	x.from = s.labelSide(y, height*rows)
	x.to = x.from + width*columns
	s.used = math.Ceil(margin + width*columns + right + 1)
	s.open(6)
	y.from, y.to = s.top, s.top+height*rows
	if h.Upward {
		y.from, y.to = y.to, y.from
	}
	return min(width, height)
}

// seams parts the cells, where they are large enough to be counted.
func seams(s *scale, cell float64) axisStyle {
	style := axisStyle{seams: true}
	for i := 1; cell >= 6 && i < len(s.names); i++ {
		style.rules = append(style.rules, float64(i)-0.5)
	}
	return style
}

func (h *Heatmap) drawCategories(s *sheet) []color.NRGBA {
	const swatch = 11
	var colours []color.NRGBA
	for _, hue := range hues(h.Categories, h.Colours) {
		// Grey is for what should recede, and whole cells of it would not.
		if hue.name == "grey" {
			hue.fixed.A = 0x55
		}
		colours = append(colours, hue.fixed)
	}
	s.heading(h.Label)
	s.flow(h.Categories, swatch, func(i int, name string, x, y float64) {
		s.fixed = append(s.fixed,
			object{"type": "rect", "shape": object{
				"x": px(x), "y": y + 2, "width": swatch, "height": swatch,
			}, "style": object{"fill": css(colours[i])}},
			label{text: name, x: x + swatch + 5, y: y + textHeight(name)/2, align: "left", colour: ink}.element())
	})
	return colours
}

// drawRamp writes the key to a map of numbers: its label, then the shades
// between the least and the greatest.
func (h *Heatmap) drawRamp(s *sheet, e extent) {
	low, high := numberText(e.low, 4), numberText(e.high, 4)
	if textWidth(low)+textWidth(high)+20 > s.width {
		low, high = powerText(e.low, 2), powerText(e.high, 2)
	}
	ends := textWidth(low) + textWidth(high) + 12
	x := 0.0
	if name := plain(h.Label); textWidth(name)+10+ends+80 > s.width {
		s.heading(name)
	} else if name != "" {
		s.fixed = append(s.fixed, label{text: name, y: s.height + 10, align: "left", colour: ink}.element())
		x = textWidth(name) + 10
	}
	y := s.height + 10
	left := x + textWidth(low) + 6
	bar := box{left, y - 5, left + min(max(s.width-x-ends, 8), 128), y + 5}
	r := newRaster(rampSteps, 1, ramp())
	for i := range rampSteps {
		r.SetColorIndex(i, 0, uint8(i+1))
	}
	// Scaled and not sized, since a browser would keep the image's proportions.
	image := imageElement(r.uri(), box{0, 0, rampSteps, 1})
	image["x"], image["y"] = px(bar.left), bar.top
	image["scaleX"], image["scaleY"] = (bar.right-bar.left)/rampSteps, bar.bottom-bar.top
	s.fixed = append(s.fixed, image,
		label{text: low, x: bar.left - 5, y: y, align: "right", colour: muted}.element(),
		label{text: high, x: bar.right + 5, y: y, align: "left", colour: muted}.element())
	s.height += 24
}

func (h *Heatmap) cellText(v float64) string {
	if h.Categories != nil {
		return plain(h.Categories[int(v)])
	}
	return numberText(v, 3)
}

// valueWidth returns how wide a cell must be to hold its text, if the texts are to be written.
func (h *Heatmap) valueWidth() (float64, bool) {
	const most = 700
	if h.HideValues || h.size() > most {
		return 0, false
	}
	width := 0.0
	for _, v := range slices.Concat(h.Rows...) {
		if !math.IsNaN(v) {
			width = max(width, textWidth(h.cellText(v)))
		}
	}
	return math.Ceil(width + 2), true
}

// writeValues labels unseen points, so that the texts follow their cells in a zoom.
func (h *Heatmap) writeValues(s *sheet, inkFor func(float64) string) {
	points := map[string][][]any{}
	for i, row := range h.Rows {
		for j, v := range row {
			if !math.IsNaN(v) {
				points[inkFor(v)] = append(points[inkFor(v)], []any{j, i, h.cellText(v)})
			}
		}
	}
	for _, colour := range []string{"#000", "#fff", ink} {
		if points[colour] == nil {
			continue
		}
		extra := s.addSeries(charts.SingleSeries{
			Type: "scatter", Data: points[colour],
			ItemStyle: &opts.ItemStyle{Color: "transparent", Opacity: opts.Float(1)},
			Label:     &opts.Label{Show: opts.Bool(true), Color: colour},
		})
		extra["encode"], extra["silent"], extra["z"] = object{"x": 0, "y": 1, "label": 2}, true, 4
	}
}
