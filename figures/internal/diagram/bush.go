package diagram

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"saltus/figures/internal/hackenbush"
)

// A Bush is a Hackenbush picture. Each vertex stands as many levels up as it is
// edges from the ground, and each edge on the ground has a foot of its own.
type Bush struct {
	Picture *hackenbush.Picture
	// Marked has the vertices that are picked out.
	Marked []int
}

// Description implements [Diagram].
func (b Bush) Description() string {
	const most = 24
	edges := b.Picture.Edges
	var byColour [3][]string
	for _, e := range edges {
		byColour[e.Colour] = append(byColour[e.Colour], fmt.Sprintf("%d to %d", e.From, e.To))
	}
	text := "A Hackenbush picture, in which vertex 0 is the ground."
	for colour, whose := range []string{"Left's edges", "Right's edges", "Edges that either may cut"} {
		if names := byColour[colour]; len(edges) > most {
			text += fmt.Sprintf(" %s: %d.", whose, len(names))
		} else if names != nil {
			text += fmt.Sprintf(" %s: %s.", whose, english.WordSeries(names, "and"))
		}
	}
	var marked []string
	for _, v := range b.Marked {
		marked = append(marked, fmt.Sprint("vertex ", v))
	}
	return text + markedText(marked)
}

// arrange returns the two ends of each edge. The vertices are taken breadth first,
// in which order no two branches of a tree cross.
func (b Bush) arrange() (all layers, ends [][2]*node) {
	edges := b.Picture.Edges
	ends = make([][2]*node, len(edges))
	nodes := map[int]*node{}
	for queue := []int{0}; len(queue) > 0; queue = queue[1:] {
		for i, e := range edges {
			if ends[i][0] != nil || e.From != queue[0] && e.To != queue[0] {
				continue
			}
			near, far := nodes[queue[0]], e.From+e.To-queue[0]
			if near == nil {
				near = all.add(0, 1)
				near.marked = slices.Contains(b.Marked, 0)
			}
			if far == queue[0] {
				ends[i] = [2]*node{near, near}
				continue
			}
			if nodes[far] == nil {
				nodes[far], queue = all.add(near.layer+1, 1), append(queue, far)
				nodes[far].marked = slices.Contains(b.Marked, far)
			}
			ends[i] = [2]*node{near, nodes[far]}
			link(near, nodes[far])
		}
	}
	return all, ends
}

// A bushPlan is the ground, drawn, and the means to draw what stands on it.
type bushPlan struct {
	*canvas
	all   layers
	ends  [][2]*node
	paths []string
	at    func(*node) point
	thick float64
}

func (b Bush) plan(room float64, small bool) bushPlan {
	all, ends := b.arrange()
	across, levels := 1.0, float64(max(len(all)-1, 0))
	if len(all) > 0 {
		across = all.arrange()
	}
	unit, tallest := 40.0, 420.0
	if small {
		unit, tallest = 15, 120
	}
	unit = max(4, min(unit, room/(across+1), tallest/(levels+1)))

	// A first pass finds how far the bows and loops reach.
	_, low, high := bends(ends, func(n *node) point { return point{n.x * unit, -float64(n.layer) * unit} }, unit)
	thick := min(5, max(unit/4.5, 1.5))
	left, right := min(low.x-thick, 0)-unit/4, max(high.x+thick, across*unit)+unit/4
	clearance := thick
	if b.Marked != nil {
		clearance = 1.5*thick + 1
	}
	ground := math.Ceil(clearance-low.y) + 1.5
	c := &canvas{width: right - left, height: ground + clearance + 1}
	at := func(n *node) point { return point{n.x*unit - left, ground - float64(n.layer)*unit} }

	c.stroke(through(point{0, ground}, point{c.width, ground}), pen{colour: muted, width: 1})
	var hatching strings.Builder
	for x := thick; x < c.width; x += thick {
		hatching.WriteString(through(point{x, ground}, point{x - thick, ground + thick}))
	}
	c.stroke(hatching.String(), pen{colour: faint, width: 1})
	paths, _, _ := bends(ends, at, unit)
	return bushPlan{c, all, ends, paths, at, thick}
}

func (p bushPlan) edge(c *canvas, i int, colour hackenbush.Colour) {
	switch colour {
	case hackenbush.Left:
		c.stroke(p.paths[i], pen{colour: blue, width: p.thick * 0.9})
	case hackenbush.Right:
		c.stroke(p.paths[i], pen{colour: red, width: p.thick * 1.1})
		c.stroke(p.paths[i], pen{colour: paper, width: p.thick * 0.5})
	default:
		c.stroke(p.paths[i], pen{colour: green, width: p.thick * 0.7, dashes: px(p.thick*0.7) + " " + px(p.thick*0.5)})
	}
}

func (b Bush) draw(room float64, small bool) *canvas {
	p := b.plan(room, small)
	for i, e := range b.Picture.Edges {
		p.edge(p.canvas, i, e.Colour)
	}
	var dots strings.Builder
	for _, layer := range p.all {
		for _, n := range layer {
			dots.WriteString(circle(p.at(n), p.thick*0.7))
			if n.marked {
				p.ring(p.at(n), p.thick)
			}
		}
	}
	p.shape(dots.String(), ink, pen{})
	return p.canvas
}

// Stage returns b with a place for each edge, and the look of each once it is gone.
func (b Bush) Stage() (_ *Stage, gone []Look) {
	const margin = 8
	p := b.plan(stageRoom, false)
	s := p.stage(b, margin)
	for i, e := range b.Picture.Edges {
		look := Look{Name: [...]string{"Left's", "Right's", "for either player"}[e.Colour]}
		look.Layers[1] = painted(func(c *canvas) { p.edge(c, i, e.Colour) })
		look.Layers[2] = painted(func(c *canvas) {
			c.shape(circle(p.at(p.ends[i][0]), p.thick*0.7)+circle(p.at(p.ends[i][1]), p.thick*0.7), ink, pen{})
		})
		s.Places = append(s.Places, Place{
			Name: fmt.Sprintf("the edge from %d to %d", e.From, e.To), At: translate(point{margin, margin}),
			Area: p.paths[i], Pen: math.Round(3.6 * p.thick), Look: look,
		})
		trace := painted(func(c *canvas) { c.stroke(p.paths[i], pen{colour: faint, width: 1, dashes: "2 3"}) })
		gone = append(gone, Look{Name: "gone", Layers: [3]string{trace}})
	}
	return s, gone
}

// bends returns the path data of each edge, and the corners of a box around them
// all. An edge is straight unless it would lie on another or pass through a vertex.
func bends(ends [][2]*node, at func(*node) point, unit float64) (paths []string, low, high point) {
	pair := func(e [2]*node) [2]*node {
		if e[0].layer == e[1].layer && e[0].x > e[1].x {
			return [2]*node{e[1], e[0]}
		}
		return e
	}
	include := func(p point, margin float64) {
		low, high = point{min(low.x, p.x-margin), min(low.y, p.y-margin)}, point{
			max(high.x, p.x+margin), max(high.y, p.y+margin),
		}
	}
	total, drawn := map[[2]*node]float64{}, map[[2]*node]float64{}
	for _, e := range ends {
		total[pair(e)]++
	}
	for _, e := range ends {
		e = pair(e)
		from, to, nth := at(e[0]), at(e[1]), drawn[e]
		drawn[e]++
		include(from, 0)
		include(to, 0)
		if e[0] == e[1] {
			radius := unit * (0.26 + 0.14*nth)
			centre := from.plus(loopSide(e[0])*radius, -(1-math.Abs(loopSide(e[0])))*radius)
			include(centre, radius)
			paths = append(paths, circle(centre, radius))
			continue
		}
		length := math.Hypot(to.x-from.x, to.y-from.y)
		bow := (nth - (total[e]-1)/2) * unit * 0.36
		if passesVertex(e, ends) {
			bow = (nth + 1) * unit * 0.36
		}
		aside := func(by float64) point {
			return point{(from.x+to.x)/2 + by*(to.y-from.y)/length, (from.y+to.y)/2 - by*(to.x-from.x)/length}
		}
		include(aside(bow), 0)
		paths = append(paths, fmt.Sprintf("M%vQ%v %v", from, aside(2*bow), to))
	}
	return paths, low, high
}

// loopSide returns 0 for a loop that can stand on top of n, and else the side that is freer.
func loopSide(n *node) float64 {
	for _, other := range n.linked {
		if other.layer > n.layer {
			return math.Copysign(1, n.x-n.pull(0, 1)+1e-6)
		}
	}
	return 0
}

func passesVertex(e [2]*node, ends [][2]*node) bool {
	for _, other := range ends {
		for _, n := range other {
			if n.layer == e[0].layer && n.layer == e[1].layer && e[0].x < n.x && n.x < e[1].x {
				return true
			}
		}
	}
	return false
}
