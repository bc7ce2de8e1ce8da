package diagram

// A reduction is set out as on paper: the form with options struck out, the
// reasons below it, and then what is left, until nothing more can go.

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"saltus/figures/games"
)

// MaxStruck is the most options that a drawn reduction may begin with, or strike out.
const MaxStruck = 60

// A Reduction is the stages from a form to its value.
type Reduction struct {
	stages []stage
	value  string
}

type stage struct {
	options [2][]option
	reasons []string
}

type option struct {
	name   string
	struck bool
}

// NewReduction sets out the steps from the form with these sides to value.
func NewReduction(sides [2][]games.Game, steps []games.Step, value games.Game, name func(
	games.Game,
) string) (*Reduction, error) {
	r, struck := &Reduction{value: name(value)}, len(steps)
	for {
		var s stage
		for side, options := range sides {
			if max(len(options), struck) > MaxStruck {
				return nil, fmt.Errorf("too many options to draw: the limit is %d on a side, and as many struck out",
					MaxStruck)
			}
			for _, g := range options {
				s.options[side] = append(s.options[side], option{name: name(g)})
			}
		}
		// Dominated options go together, and a reversible one by itself.
		var gone [2]int
		for n := 0; len(steps) > 0 && (n == 0 || !steps[0].Reversible); n++ {
			st := steps[0]
			s.options[st.Side][st.Index+gone[st.Side]].struck = true
			s.reasons = append(s.reasons, explain(st, name))
			sides[st.Side], steps = st.Apply(sides[st.Side]), steps[1:]
			gone[st.Side]++
			if st.Reversible {
				break
			}
		}
		r.stages = append(r.stages, s)
		if s.reasons == nil {
			return r, nil
		}
	}
}

func explain(st games.Step, name func(games.Game) string) string {
	subject, atMost := sideNames[st.Side]+"’s "+name(st.Option), [2]string{"\u00a0≤\u00a0", "\u00a0≥\u00a0"}[st.Side]
	switch {
	case !st.Reversible && st.By == st.Option:
		return subject + " is there twice."
	case !st.Reversible:
		return fmt.Sprintf("%s is dominated, since %s%s%s.", subject, name(st.Option), atMost, name(st.By))
	}
	var replacements []string
	for _, g := range st.Replacements {
		replacements = append(replacements, name(g))
	}
	then := "can go on to " + english.WordSeries(replacements, "and")
	if replacements == nil {
		then = "has no move"
	}
	return fmt.Sprintf("%s is reversible: %s answers with %s%sG, and from there %s %s.",
		subject, sideNames[1-st.Side], name(st.By), atMost, sideNames[st.Side], then)
}

func (s stage) String() string {
	var sides [2][]string
	for side, options := range s.options {
		for _, o := range options {
			sides[side] = append(sides[side], o.name)
		}
	}
	return "{" + strings.Join(sides[0], ",") + "|" + strings.Join(sides[1], ",") + "}"
}

// Description implements [Diagram].
func (r *Reduction) Description() string {
	text := fmt.Sprintf("The reduction of G = %v.", r.stages[0])
	for _, s := range r.stages {
		for _, why := range s.reasons {
			text += " " + why
		}
	}
	return text + fmt.Sprintf(" The canonical form is %v.", r.stages[len(r.stages)-1])
}

// A scribe writes a formula from left to right, and goes on below when a line is full.
type scribe struct {
	*canvas
	font
	room, indent, x float64
}

func (s *scribe) newLine(x float64) { s.x, s.height = x, s.height+s.size*1.7 }

// write gives each piece a place of its own, so that a stroke finds it in any font.
func (s *scribe) write(text, colour string, struck bool, before float64) {
	for _, piece := range s.wrap(text, s.room-s.indent-s.size) {
		width := s.font.width(piece)
		s.x += before
		if s.x+width > s.room-s.size/2 && piece != "," {
			s.newLine(s.indent)
		}
		at := point{s.x + width/2, s.height - s.size*0.85}
		s.text(s.font, at, middle, colour, piece)
		if struck {
			s.stroke(through(at.plus(-width/2-3, s.size*0.4), at.plus(width/2+3, -s.size*0.4)),
				pen{colour: ink, width: 1, round: true})
		}
		s.x += width
		s.canvas.width = max(s.canvas.width, s.x+4)
	}
}

func (r *Reduction) draw(room float64, small bool) *canvas {
	s := &scribe{canvas: new(canvas), font: font{size: 16}, room: min(room, 560)}
	if small {
		s.font = labelFont
	}
	space := s.size * 0.35
	equals := s.font.width("G") + space
	s.indent = equals + s.font.width("=") + space
	for i, st := range r.stages {
		s.newLine(0)
		if i == 0 {
			s.write("G", ink, false, 0)
		}
		s.x = equals
		s.write("=", ink, false, 0)
		for side, options := range st.options {
			s.write([]string{"{", "|"}[side], ink, false, space)
			for n, o := range options {
				if n > 0 {
					s.write(",", ink, false, 2)
				}
				s.write(o.name, sideColours[side], o.struck, space)
			}
		}
		s.write("}", ink, false, space)
		if st.reasons == nil && !strings.HasPrefix(r.value, "{") {
			s.write("=", ink, false, space)
			s.write(r.value, ink, false, space)
		}
		for _, why := range st.reasons {
			for _, line := range labelFont.wrap(why, s.room-s.indent) {
				s.text(labelFont, point{s.indent, s.height + 9}, start, muted, line)
				s.canvas.width, s.height = max(s.canvas.width, s.indent+labelFont.width(line)), s.height+17
			}
			s.height += 4
		}
	}
	return s.canvas
}
