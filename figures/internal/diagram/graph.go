package diagram

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"saltus/figures/internal/graphs"
)

// A Graph is drawn with straight edges.
type Graph struct {
	// Title is the name of the game, if it has one.
	Title     string
	Graph     *graphs.Graph
	Names     []string
	Colouring graphs.Colouring
	Marked    graphs.Set
	// At, if set, has the author's place for each vertex, with y rising. No two are the same.
	At         [][2]float64
	Unlabelled bool
}

// Description implements [Diagram].
func (g *Graph) Description() string {
	const most = 24
	edges := g.Graph.Edges()
	text := "A graph"
	if g.Title != "" {
		text = "A game of " + g.Title + " on a graph"
	}
	text += fmt.Sprintf(". Vertices: %d. Edges: ", len(g.Names))
	var joined []string
	for _, e := range edges {
		joined = append(joined, g.Names[e[0]]+" to "+g.Names[e[1]])
	}
	if len(edges) == 0 || len(edges) > most {
		joined = []string{fmt.Sprint(len(edges))}
	}
	text += english.WordSeries(joined, "and") + "."
	for i, vertices := range append(g.Colouring[:3:3], g.Marked) {
		var names []string
		for v := range vertices.All() {
			names = append(names, g.Names[v])
		}
		if names != nil {
			whose := [...]string{"Left's", "Right's", "Taken", "Marked"}[i]
			text += fmt.Sprintf(" %s: %s.", whose, english.WordSeries(names, "and"))
		}
	}
	return text
}

// A graphPlan is a graph's edges, drawn, and the means to draw its vertices.
type graphPlan struct {
	*canvas
	at        func(v int) point
	radius    float64
	unit      float64
	lettering font
}

func (g *Graph) plan(room float64, small bool) graphPlan {
	lettering := font{size: 12}
	radius, tallest := min(max(11, lettering.widest(g.Names)/2+4), 30), 480.0
	if g.Unlabelled {
		radius = 7
	}
	unit, tightest := max(48, 2*radius+20), 2*radius+9
	if small {
		radius, unit, tightest, tallest = 3.2, 14, 10, 120
	}
	margin := radius*1.4 + 2
	places := g.places(max(math.Floor((room-2*margin)/tightest), 1))
	size := extent(places)
	unit = min(unit, (room-2*margin)/size.x, (tallest-2*margin)/size.y)
	// Vertices shrink sooner than touch, and lose their labels when those could not be read.
	radius = max(min(radius, unit*0.42), 1.5)
	lettering.size = min(lettering.size, radius*1.2, lettering.size*(2*radius-3)/lettering.widest(g.Names))
	at := func(v int) point { return point{margin + places[v].x*unit, margin + places[v].y*unit} }

	c := &canvas{width: size.x*unit + 2*margin, height: size.y*unit + 2*margin}
	var edges strings.Builder
	for _, e := range g.Graph.Edges() {
		edges.WriteString(through(at(e[0]), at(e[1])))
	}
	c.stroke(edges.String(), pen{colour: muted, width: min(1.5, max(radius/5, 0.8))})
	if small || g.Unlabelled || lettering.size < 7 {
		lettering.size = 0
	}
	return graphPlan{c, at, radius, unit, lettering}
}

func (g *Graph) draw(room float64, small bool) *canvas {
	p := g.plan(room, small)
	for v, name := range g.Names {
		if g.Marked.Has(v) {
			p.ring(p.at(v), p.radius)
		}
		p.vertex(p.canvas, p.at(v), name, g.colourOf(v))
	}
	return p.canvas
}

// colourOf returns an index of the Colouring, or -1.
func (g *Graph) colourOf(v int) int {
	return slices.IndexFunc(g.Colouring[:], func(s graphs.Set) bool { return s.Has(v) })
}

func (p graphPlan) vertex(c *canvas, at point, name string, colour int) {
	fill, rim, letters := square, pen{colour: ink, width: min(1.2, p.radius/3)}, ink
	switch colour {
	case 0:
		fill, rim.colour, letters = blue, blue, paper
	case 1:
		fill, rim, letters = paper, pen{colour: red, width: max(1.5, p.radius/3.5)}, red
	case graphs.Either:
		fill, rim.colour, letters = green, green, paper
	}
	c.shape(circle(at, p.radius), fill, rim)
	if p.lettering.size > 0 {
		c.text(p.lettering, at, middle, letters, name)
	}
}

// Stage returns g with a place for each vertex, and the look of a vertex in each colour.
func (g *Graph) Stage() (_ *Stage, coloured func(v, colour int) Look) {
	p := g.plan(stageRoom, false)
	coloured = func(v, colour int) Look {
		look := Look{Name: [...]string{"not coloured", "Left's", "Right's", "taken"}[colour+1]}
		look.Layers[2] = painted(func(c *canvas) { p.vertex(c, point{}, g.Names[v], colour) })
		return look
	}
	s := p.stage(g, p.radius*0.5)
	for v, name := range g.Names {
		s.Places = append(s.Places, Place{
			Name: "vertex " + name, At: translate(p.at(v).plus(p.radius*0.5, p.radius*0.5)),
			Area: circle(point{}, min(p.radius*1.75, p.unit/2)), Look: coloured(v, g.colourOf(v)),
		})
	}
	return s, coloured
}

// ring picks out a vertex of the given radius.
func (c *canvas) ring(centre point, radius float64) {
	c.stroke(circle(centre, radius*1.25+1.2), pen{colour: purple, width: max(1.2, radius/4.5)})
}

// places returns where each vertex stands, from the top left, in units of about one edge.
func (g *Graph) places(across float64) []point {
	if g.At == nil {
		return layOut(g.Graph, across)
	}
	places := make([]point, len(g.At))
	for v, at := range g.At {
		places[v] = point{at[0], -at[1]}
	}
	return normalised(places)
}

// normalised moves places to the top left, and scales them so that the closest two are one apart.
func normalised(places []point) []point {
	low, gap := places[0], closest(places)
	for _, p := range places {
		low = point{min(low.x, p.x), min(low.y, p.y)}
	}
	for v, p := range places {
		places[v] = point{(p.x - low.x) / gap, (p.y - low.y) / gap}
	}
	return places
}

func extent(places []point) (size point) {
	for _, p := range places {
		size = point{max(size.x, p.x), max(size.y, p.y)}
	}
	return size
}

func closest(places []point) float64 {
	if len(places) < 2 {
		return 1
	}
	least := math.Inf(1)
	for i, p := range places {
		for _, q := range places[:i] {
			least = min(least, distance(p, q))
		}
	}
	return least
}

// distance rounds each square, so that no machine fuses it with the sum.
func distance(p, q point) float64 {
	x, y := p.x-q.x, p.y-q.y
	return math.Sqrt(float64(x*x) + float64(y*y))
}
