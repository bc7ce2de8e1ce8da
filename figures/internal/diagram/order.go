package diagram

// In a Hasse diagram each game stands above those that are less than it, and is
// joined to one of them only if no other lies between the two.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
)

// The limits on a Hasse diagram.
const (
	MaxOrdered = 100
	maxBends   = 3_000 // places where a line passes a level
)

// An Order is the Hasse diagram of some values, of which no two are equal.
type Order struct {
	Names []string
	// Covers lists the pairs, the lesser first, that have nothing between them.
	Covers [][2]int
	levels []int
}

// NewOrder returns the diagram in which less[i][j] says that value i is less than value j.
func NewOrder(names []string, less [][]bool) (*Order, error) {
	if len(names) == 0 {
		return nil, errNothing
	}
	o := &Order{Names: names}
	for i := range names {
		for j := range names {
			between := false
			for k := range names {
				between = between || less[i][k] && less[k][j]
			}
			if less[i][j] && !between {
				o.Covers = append(o.Covers, [2]int{i, j})
			}
		}
	}
	// Halfway between as low as it can stand and as high treats Left and Right alike.
	above, below := make([]int, len(names)), make([]int, len(names))
	for range names {
		for _, c := range o.Covers {
			below[c[1]], above[c[0]] = max(below[c[1]], below[c[0]]+1), max(above[c[0]], above[c[1]]+1)
		}
	}
	for i := range names {
		o.levels = append(o.levels, (below[i]+slices.Max(above)-above[i])/2)
	}
	bends := 0
	for _, c := range o.Covers {
		bends += o.levels[c[1]] - o.levels[c[0]]
	}
	if bends > maxBends {
		return nil, fmt.Errorf("the order has too many lines to read: the limit is %d from one level to the next",
			maxBends)
	}
	return o, nil
}

// Description implements [Diagram].
func (o *Order) Description() string {
	const most = 40
	text := fmt.Sprintf("The order of %d values, with the greater above.", len(o.Names))
	if len(o.Covers) > most {
		return text + fmt.Sprintf(" It has %d levels and %d lines.", slices.Max(o.levels)+1, len(o.Covers))
	}
	var sentences []string
	for i, name := range o.Names {
		var lesser []string
		for _, c := range o.Covers {
			if c[1] == i {
				lesser = append(lesser, o.Names[c[0]])
			}
		}
		if lesser != nil {
			sentences = append(sentences, name+" is just above "+english.WordSeries(lesser, "and"))
		} else if !slices.ContainsFunc(o.Covers, func(c [2]int) bool { return c[0] == i }) {
			sentences = append(sentences, name+" is comparable with no other")
		}
	}
	return text + " " + strings.Join(sentences, "; ") + "."
}

func (o *Order) draw(room float64, small bool) *canvas {
	if small {
		return o.drawWith(labelFont, 10, 32)
	}
	if roomy := o.drawWith(gameFont, 30, 54); roomy.width <= room {
		return roomy
	}
	return o.drawWith(labelFont, 10, 48)
}

func (o *Order) drawWith(f font, gap, rise float64) *canvas {
	var all layers
	nodes := make([]*node, len(o.Names))
	for i, name := range o.Names {
		nodes[i] = all.add(o.levels[i], max(f.width(name), 16)+gap)
	}
	// A line that passes a level has a place of its own there, clear of the names.
	var lines [][]*node
	for _, c := range o.Covers {
		line := []*node{nodes[c[0]]}
		for level := o.levels[c[0]] + 1; level < o.levels[c[1]]; level++ {
			line = append(line, all.add(level, 8))
		}
		line = append(line, nodes[c[1]])
		for i := range line[1:] {
			link(line[i], line[i+1])
		}
		lines = append(lines, line)
	}
	clear := f.size * 0.8
	c := &canvas{width: all.arrange(), height: float64(len(all)-1)*rise + 2*clear}
	at := func(n *node) point { return point{n.x, c.height - clear - float64(n.layer)*rise} }
	var data strings.Builder
	for _, line := range lines {
		var points []point
		for _, n := range line {
			points = append(points, at(n).plus(0, clear), at(n).plus(0, -clear))
		}
		data.WriteString(through(points[1 : len(points)-1]...))
	}
	c.stroke(data.String(), pen{colour: muted, width: 1, round: true})
	for i, name := range o.Names {
		c.text(f, at(nodes[i]), middle, ink, name)
	}
	return c
}
