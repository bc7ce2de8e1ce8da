package diagram

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
)

// A Piece is how a square is drawn.
type Piece uint8

// Each of Right's pieces follows Left's. Tiles on neighbouring squares with the
// same text are one tile.
const (
	Empty Piece = iota
	Filled
	Absent
	Text
	LeftStone
	RightStone
	LeftTile
	RightTile
	LeftAmazon
	RightAmazon
	Toad
	Frog
)

var pieceNames = [...]string{
	"empty", "filled", "no square", "", "Left's stone", "Right's stone", "Left's tile", "Right's tile",
	"Left's amazon", "Right's amazon", "toad", "frog",
}

// A Square is a piece, with the text that stands for it.
type Square struct {
	Piece Piece
	Text  string
}

// A Board is rows of squares, all of one length.
type Board struct {
	// Title is the name of the game, if it has one.
	Title string
	Rows  [][]Square
	// Marked has the row and column of each square that is picked out.
	Marked [][2]int
}

// Description implements [Diagram].
func (b *Board) Description() string {
	var marked []string
	for _, at := range b.Marked {
		marked = append(marked, fmt.Sprintf("row %d column %d", at[0]+1, at[1]+1))
	}
	return b.contents() + markedText(marked)
}

// markedText names what is picked out, or counts it if that is much.
func markedText(names []string) string {
	const most = 12
	switch {
	case names == nil:
		return ""
	case len(names) > most:
		return fmt.Sprintf(" Marked: %d of them.", len(names))
	}
	return " Marked: " + english.WordSeries(names, "and") + "."
}

// contents reads out a small board, and counts a large one.
func (b *Board) contents() string {
	const longest = 64
	rows, columns := len(b.Rows), len(b.Rows[0])
	heading := fmt.Sprintf("%d by %d board", rows, columns)
	if b.Title != "" {
		heading = fmt.Sprintf("%d by %d %s board", rows, columns, b.Title)
	}
	all := slices.Concat(b.Rows...)
	if !slices.ContainsFunc(all, func(s Square) bool { return s.Piece != Empty }) {
		return "An empty " + heading + "."
	}
	if len(all) > longest {
		slices.SortStableFunc(all, func(s, t Square) int { return int(s.Piece) - int(t.Piece) })
		for i := range all {
			all[i].Text = "written on"
		}
		return "A " + heading + ", whose squares are: " + runs(all) + "."
	}
	text := "A " + heading + "."
	for r, row := range b.Rows {
		text += fmt.Sprintf(" Row %d: %s.", r+1, runs(row))
	}
	return text
}

// runs names squares in order, and counts those that come together.
func runs(squares []Square) string {
	name := func(s Square) string {
		if s.Piece == Text {
			return s.Text
		}
		return pieceNames[s.Piece]
	}
	var parts []string
	for from, i := 0, 1; from < len(squares); i++ {
		if i == len(squares) || name(squares[i]) != name(squares[from]) {
			part := name(squares[from])
			if i-from > 1 {
				part += fmt.Sprintf(" × %d", i-from)
			}
			parts, from = append(parts, part), i
		}
	}
	return strings.Join(parts, ", ")
}

func (b *Board) draw(room float64, small bool) *canvas {
	rows, columns := float64(len(b.Rows)), float64(len(b.Rows[0]))
	side, tallest, widest := 30.0, 520.0, 0.0
	if small {
		side, tallest = 11, 120
	}
	all := slices.Concat(b.Rows...)
	for _, s := range all {
		if s.Piece == Text {
			widest = max(widest, font{size: 1}.width(s.Text))
		}
		if small && s.Piece >= Text {
			side = 16
		}
	}
	lettering := min(15, side*0.7)
	side = max(side, math.Ceil(widest*lettering+side/4))
	side = max(3, min(side, math.Floor((room-2)/columns), math.Floor(tallest/rows)))
	letters := font{size: min(lettering, side*0.7, side*0.85/widest)}

	c := &canvas{width: columns*side + 2, height: rows*side + 2}
	var paths [len(pieceNames)]strings.Builder
	var outlines, covered strings.Builder
	words := new(canvas)
	for r, row := range b.Rows {
		for n, s := range row {
			// Half a pixel puts a line on whole ones.
			corner := point{float64(n)*side + 0.5, float64(r)*side + 0.5}
			centre := corner.plus(side/2, side/2)
			switch s.Piece {
			case Absent, Filled:
			case LeftTile, RightTile:
				covered.WriteString(rectangle(corner, side, side))
			default:
				outlines.WriteString(rectangle(corner, side, side))
			}
			switch path := &paths[s.Piece]; s.Piece {
			case Text:
				words.text(letters, centre, middle, ink, s.Text)
			case LeftTile, RightTile:
				path.WriteString(b.Patch(r, n).tile(centre, side))
			default:
				path.WriteString(outline(s.Piece, centre, side))
			}
		}
	}
	// At the size of a word, a bare region is known by its shape alone.
	if bare := !slices.ContainsFunc(all, func(s Square) bool { return s.Piece > Absent }); !small ||
		!bare || outlines.Len() == 0 {
		c.shape(paths[Filled].String(), filled, pen{colour: muted, width: 1})
	}
	c.shape(covered.String(), faint, pen{colour: faint, width: 1})
	c.shape(outlines.String(), square, pen{colour: muted, width: 1})
	rim := max(1.2, side/15)
	for piece := LeftStone; int(piece) < len(paths); piece++ {
		data, hollow := paths[piece].String(), (piece-LeftStone)%2 == 1
		colour, fill := blue, blue
		if hollow {
			colour, fill = red, paper
		}
		if piece == LeftTile || piece == RightTile {
			// A broad pen rounds the corners, and a narrower one over it leaves a rim.
			c.shape(data, colour, pen{colour: colour, width: side * 0.3})
			c.shape(data, fill, pen{colour: fill, width: max(0, side*0.3-2*rim)})
		} else {
			c.shape(data, fill, pen{colour: colour, width: rim})
		}
	}
	var frames strings.Builder
	thick := max(1.5, side/11)
	for _, at := range b.Marked {
		corner := point{float64(at[1])*side + 1 + thick/2, float64(at[0])*side + 1 + thick/2}
		frames.WriteString(rectangle(corner, side-1-thick, side-1-thick))
	}
	c.stroke(frames.String(), pen{colour: purple, width: thick})
	c.body.WriteString(words.body.String())
	return c
}

// outline returns the path data of a piece.
func outline(piece Piece, centre point, side float64) string {
	polygon := func(hundredths ...point) string {
		for i, p := range hundredths {
			hundredths[i] = centre.plus(p.x*side/100, p.y*side/100)
		}
		return through(hundredths...) + "z"
	}
	switch piece {
	case Filled:
		return rectangle(centre.plus(-side/2, -side/2), side, side)
	case LeftStone, RightStone:
		return circle(centre, side*0.32)
	case LeftAmazon, RightAmazon: // a crown
		return polygon(point{-25, 27}, point{-33, -19}, point{-14, 0},
			point{0, -30}, point{14, 0}, point{33, -19}, point{25, 27})
	case Toad: // each points the way that it goes
		return polygon(point{-26, -28}, point{30, 0}, point{-26, 28})
	case Frog:
		return polygon(point{26, -28}, point{-30, 0}, point{26, 28})
	}
	return ""
}
