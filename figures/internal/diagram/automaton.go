package diagram

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
)

// The limits on an automaton that can still be read.
const (
	MaxStates = 26
	MaxArrows = 120
)

// An Automaton is drawn with its states in ranks, by their distance from the first.
type Automaton struct {
	// Reads names the numbers whose digits label the arrows.
	Reads string
	Final []bool
	// Arrows come in the order of the states that they leave, which are numbered breadth first.
	Arrows []Arrow
}

// An Arrow is taken on reading its label.
type Arrow struct {
	From, To int
	Label    string
}

// StateName is a letter, since the arrows have the digits.
func StateName(state int) string { return string(rune('A' + state)) }

// Description implements [Diagram].
func (a *Automaton) Description() string {
	const most = 24
	var final, arrows []string
	for state, accepts := range a.Final {
		if accepts {
			final = append(final, StateName(state))
		}
	}
	for _, arrow := range a.joined() {
		arrows = append(arrows, fmt.Sprintf("%s to %s on %s", StateName(arrow.From), StateName(arrow.To), arrow.Label))
	}
	if len(arrows) > most {
		arrows = []string{fmt.Sprint(len(arrows))}
	}
	return fmt.Sprintf("An automaton that reads %s. States: %d. It starts in A, and accepts in %s. Arrows: %s.",
		a.Reads, len(a.Final), english.WordSeries(final, "and"), strings.Join(arrows, "; "))
}

// joined has one arrow for each pair of states, with all its labels.
func (a *Automaton) joined() (arrows []Arrow) {
	for _, arrow := range a.Arrows {
		if i := slices.IndexFunc(arrows,
			func(b Arrow) bool { return b.From == arrow.From && b.To == arrow.To }); i >= 0 {
			arrows[i].Label += ", " + arrow.Label
		} else {
			arrows = append(arrows, arrow)
		}
	}
	return arrows
}

// ranks returns the states at each distance from the first.
func (a *Automaton) ranks() [][]int {
	ranks, rankOf := [][]int{{0}}, map[int]int{0: 0}
	for _, arrow := range a.Arrows {
		if _, ok := rankOf[arrow.To]; !ok {
			rank := rankOf[arrow.From] + 1
			if rank == len(ranks) {
				ranks = append(ranks, nil)
			}
			rankOf[arrow.To], ranks[rank] = rank, append(ranks[rank], arrow.To)
		}
	}
	return ranks
}

const (
	stateRadius = 15
	rankGap     = 120
	stateGap    = 110
)

// places runs the ranks across the page if they fit, and otherwise down it.
func (a *Automaton) places(room float64) []point {
	const margins = 130
	ranks, places := a.ranks(), make([]point, len(a.Final))
	for r, rank := range ranks {
		for i, state := range rank {
			along, across := float64(r)*rankGap, float64(i)-float64(len(rank)-1)/2
			places[state] = point{along, across * stateGap}
			if float64(len(ranks)-1)*rankGap+margins > room {
				gap := min(stateGap*1.3, max((room-margins)/float64(len(rank)-1), 70))
				places[state] = point{across * gap, along * 0.8}
			}
		}
	}
	return places
}

// A route is a way to draw an arrow: points along it, and the middle of its label.
type route struct {
	points []point
	label  point
}

const routePoints = 24

// curve follows a cubic Bézier curve, and leaves out what lies within the states at its ends.
func curve(p0, p1, p2, p3 point) (points []point) {
	const fine = 8 * routePoints
	var outside []point
	for i := range fine + 1 {
		t := float64(i) / fine
		weights, p := [4]float64{
			(1 - t) * (1 - t) * (1 - t), 3 * t * (1 - t) * (1 - t), 3 * t * t * (1 - t), t * t * t,
		}, point{}
		for k, control := range [4]point{p0, p1, p2, p3} {
			p = p.plus(float64(weights[k]*control.x), float64(weights[k]*control.y))
		}
		if min(distance(p, p0), distance(p, p3)) > stateRadius+1 {
			outside = append(outside, p)
		}
	}
	for i := range routePoints + 1 {
		points = append(points, outside[i*(len(outside)-1)/routePoints])
	}
	return points
}

// routes lists the ways to draw an arrow, the plainest first.
func routes(from, to point, labelWidth float64) (all []route) {
	if from == to {
		const far, wide = 58, 30
		for _, d := range []point{
			{0, -1}, {0, 1}, {1, 0}, {-1, 0}, {0.7, -0.7}, {0.7, 0.7}, {-0.7, -0.7}, {-0.7, 0.7},
		} {
			out := from.plus(far*d.x, far*d.y)
			all = append(all, route{
				curve(from, out.plus(wide*d.y, -wide*d.x), out.plus(-wide*d.y, wide*d.x), to),
				from.plus((far*0.75+labelWidth/2+4)*d.x, (far*0.75+10)*d.y),
			})
		}
		return all
	}
	length := distance(from, to)
	x, y := (to.x-from.x)/length, (to.y-from.y)/length
	for _, bend := range []float64{0, 24, -24, 48, -48, 80, -80, 120, -120} {
		points := curve(from, from.plus(x*length/3+y*bend, y*length/3-x*bend),
			to.plus(-x*length/3+y*bend, -y*length/3-x*bend), to)
		for _, at := range []int{12, 8, 16, 5} {
			all = append(all, route{points, points[at]})
		}
	}
	return all
}

// clutter scores a route against the states, and the arrows and labels that are drawn already.
func (r route) clutter(width float64, states []point, drawn []route, widths []float64) (score float64) {
	covers := func(label point, width float64, p point, margin float64) bool {
		return math.Abs(label.x-p.x) < width/2+margin && math.Abs(label.y-p.y) < 7+margin
	}
	count := func(cost float64, so bool) {
		if so {
			score += cost
		}
	}
	for _, state := range states {
		count(40, covers(r.label, width, state, stateRadius+2))
		for _, p := range r.points[3 : routePoints-2] {
			count(30, distance(p, state) < stateRadius+3)
		}
	}
	for i, other := range drawn {
		count(40, covers(r.label, width+widths[i], other.label, 9))
		for k, p := range r.points {
			count(6, covers(other.label, widths[i], p, 3) || covers(r.label, width, other.points[k], 3))
			count(2, slices.ContainsFunc(other.points, func(q point) bool { return distance(p, q) < 14 }))
		}
	}
	return score
}

func (a *Automaton) draw(room float64, _ bool) *canvas {
	places, arrows := a.places(room), a.joined()
	// The arrow that marks the start is drawn first, and the loops last, since they can go anywhere.
	entry := route{label: places[0]}
	for i := range routePoints + 1 {
		entry.points = append(entry.points, places[0].plus(float64(i-routePoints-stateRadius-1), 0))
	}
	drawn, widths, labels := []route{entry}, []float64{0}, []string{""}
	for _, loops := range []bool{false, true} {
		for _, arrow := range arrows {
			if loops != (arrow.From == arrow.To) {
				continue
			}
			width, best, least := labelFont.width(arrow.Label), route{}, math.Inf(1)
			for i, r := range routes(places[arrow.From], places[arrow.To], width) {
				score := r.clutter(width, places, drawn, widths) + float64(i)/4
				// Two states that lead to each other need room for both arrows.
				if i < 4 && !loops && slices.ContainsFunc(arrows,
					func(b Arrow) bool { return b.From == arrow.To && b.To == arrow.From }) {
					score += 20
				}
				if score < least {
					best, least = r, score
				}
			}
			drawn, widths, labels = append(drawn, best), append(widths, width), append(labels, arrow.Label)
		}
	}
	return a.paint(places, drawn, labels)
}

func (a *Automaton) paint(places []point, drawn []route, labels []string) *canvas {
	var body canvas
	low, high := places[0], places[0]
	include := func(p point, x, y float64) {
		low, high = point{min(low.x, p.x-x), min(low.y, p.y-y)}, point{max(high.x, p.x+x), max(high.y, p.y+y)}
	}
	for _, r := range drawn {
		for _, p := range r.points {
			include(p, 5, 5)
		}
		tip, before := r.points[routePoints], r.points[routePoints-2]
		x, y := (tip.x-before.x)/distance(tip, before), (tip.y-before.y)/distance(tip, before)
		body.stroke(through(r.points[:routePoints]...), pen{colour: muted, width: 1.3})
		body.shape(through(tip, tip.plus(-9*x+3.5*y, -9*y-3.5*x), tip.plus(-9*x-3.5*y, -9*y+3.5*x))+"z", muted, pen{})
		body.stroke(through(r.points[routePoints-1], tip.plus(-3*x, -3*y)), pen{colour: muted, width: 1.3})
	}
	for i, label := range labels[1:] {
		at, width := drawn[i+1].label, labelFont.width(label)
		include(at, width/2+3, 9)
		body.shape(rectangle(at.plus(-width/2-2, -7), width+4, 14), paper, pen{})
		body.text(labelFont, at, middle, ink, label)
	}
	for state, at := range places {
		include(at, stateRadius+2, stateRadius+2)
		body.shape(circle(at, stateRadius), square, pen{colour: ink, width: 1.2})
		if a.Final[state] {
			body.stroke(circle(at, stateRadius-3.5), pen{colour: ink, width: 1.2})
		}
		body.text(labelFont, at, middle, ink, StateName(state))
	}
	c := &canvas{width: high.x - low.x, height: high.y - low.y}
	c.place(&body, point{-low.x, -low.y})
	return c
}
