package chart

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
)

// A Kind is a way of drawing the points of a [Plot].
type Kind int

// The kinds of plot. A Step holds each value until the next point.
const (
	Line Kind = iota
	Step
	Bar
	Scatter
)

// A Plot is series of points on two axes.
type Plot struct {
	Kind   Kind
	Series []Series
	// X is the axis of the series' X, even where Horizontal turns it on its side.
	// Bars need its Names.
	X, Y  Axis
	Marks []Mark
	// Colours gives some of the series, by name, a colour of the palette.
	Colours map[string]string

	// Horizontal and Stacked are for bars, which are also laid on their sides
	// where their names would not fit under them.
	Horizontal, Stacked bool
	// HideValues omits the numbers that stand at the ends of bars where they fit.
	HideValues bool
	// Square makes a unit as long on one axis as on the other.
	Square bool

	sharedX, sharedY extent
}

// A Series is a run of points. NaN in Y is a gap.
type Series struct {
	Name string
	X, Y []float64
	// Labels is empty, or has a text for each point.
	Labels []string
}

// An Axis is one direction of a chart.
type Axis struct {
	Label string
	Log   bool
	// Names makes this an axis of categories, whose positions are 0, 1, 2 and so on.
	Names []string
	// Range, if set, is where the axis begins and ends.
	Range *Span
	// Reversed makes the numbers of a plot rise leftwards or downwards.
	Reversed bool
}

// A Span is the numbers from From to To. An infinite end is open.
type Span struct{ From, To float64 }

// Everywhere is the span that is open at both ends.
var Everywhere = Span{math.Inf(-1), math.Inf(1)}

// The sizes between which a number other than 0 can be drawn. Within them no
// step of the layout overflows.
const smallest, largest = 1e-100, 1e100

func checkSize(v float64) error {
	if size := math.Abs(v); size > largest || (size < smallest && v != 0) {
		return fmt.Errorf("%g is outside the limits of a chart, %g to %g in size", v, smallest, largest)
	}
	return nil
}

func (a Axis) check(v float64) error {
	switch {
	case math.IsNaN(v) || math.IsInf(v, 0):
		return nil
	case a.Log && v <= 0:
		return fmt.Errorf("a log axis cannot show %g", v)
	case a.Range != nil && (v < a.Range.From || v > a.Range.To):
		return fmt.Errorf("%g lies outside the range of its axis", v)
	}
	return checkSize(v)
}

func (p *Plot) size() int {
	n := 0
	for _, s := range p.Series {
		n += len(s.Y)
	}
	return n
}

func (p *Plot) names() []string {
	var names []string
	for _, s := range p.Series {
		names = append(names, s.Name)
	}
	return names
}

// Check implements [Chart].
func (p *Plot) Check() error {
	switch n := p.size(); {
	case len(p.Series) > MaxSeries:
		return fmt.Errorf("%s series are over the limit of %d", count(len(p.Series)), MaxSeries)
	case p.Kind == Bar && n > MaxBars:
		return fmt.Errorf("%s bars are over the limit of %s; a step chart can show more", count(n), count(MaxBars))
	case p.Kind == Bar && len(p.Series) > len(palette):
		return fmt.Errorf("%d series of bars are over the limit of %d", len(p.Series), len(palette))
	case n > MaxPoints:
		return fmt.Errorf("%s points are over the limit of %s", count(n), count(MaxPoints))
	case p.Stacked && p.Y.Log:
		return errors.New("bars cannot be stacked on a log axis, where lengths do not add")
	case p.X.Log && p.X.Names != nil:
		return errors.New("a log axis needs numbers, and x holds names")
	case p.Square && (p.X.Log != p.Y.Log || p.X.Names != nil):
		return errors.New("a square chart needs numbers on both axes, and both or neither to be log")
	}
	labels := slices.Concat(p.names(), p.X.Names, []string{p.X.Label, p.Y.Label})
	if err := cmp.Or(checkLabels(labels...), checkColours(p.names(), p.Colours),
		p.checkSeries(), p.checkMarks()); err != nil {
		return err
	}
	return cmp.Or(p.checkRange(p.X, "x"), p.checkRange(p.Y, "y"))
}

func (p *Plot) checkSeries() error {
	var drawn extent
	for n, s := range p.Series {
		y := "y"
		if s.Name != "" {
			y = fmt.Sprintf("y[%q]", s.Name)
		}
		switch {
		case len(s.X) != len(s.Y):
			return fmt.Errorf("%s has %s values, but x has %s", y, count(len(s.Y)), count(len(s.X)))
		case s.Labels != nil && len(s.Labels) != len(s.Y):
			return fmt.Errorf("%s has %s values, but labels has %s", y, count(len(s.Y)), count(len(s.Labels)))
		case len(p.Series) > 1 && plain(s.Name) == "":
			return errors.New("a series has no name for the legend")
		case slices.ContainsFunc(p.Series[:n], func(t Series) bool { return plain(t.Name) == plain(s.Name) }):
			return fmt.Errorf("two series are named %q", plain(s.Name))
		}
		for i := range s.Y {
			if err := p.X.check(s.X[i]); err != nil {
				return fmt.Errorf("x[%d]: %w", i, err)
			}
			if err := p.Y.check(s.Y[i]); err != nil {
				return fmt.Errorf("%s[%d]: %w", y, i, err)
			}
		}
		if err := checkLabels(s.Labels...); err != nil {
			return err
		}
		drawn.add(s.Y...)
	}
	if !drawn.some {
		return errors.New("there is no point to draw")
	}
	return nil
}

func (p *Plot) checkRange(a Axis, name string) error {
	if a.Range == nil {
		return nil
	}
	err := cmp.Or(a.check(a.Range.From), a.check(a.Range.To))
	switch _, y := p.extents(); {
	case err != nil:
	case a.Names != nil:
		err = errors.New("an axis of names has no range")
	case p.Kind == Bar && (y.low < a.Range.From || y.high > a.Range.To):
		err = errors.New("it would cut the bars short")
	}
	if err != nil {
		return fmt.Errorf("the range of %s: %w", name, err)
	}
	return nil
}

// stacks returns how far the bars of each category reach, down and up.
func (p *Plot) stacks() (down, up []float64) {
	down, up = make([]float64, len(p.X.Names)), make([]float64, len(p.X.Names))
	for _, s := range p.Series {
		for i, v := range s.Y {
			if v < 0 {
				down[i] += v
			} else if v > 0 {
				up[i] += v
			}
		}
	}
	return down, up
}

// extents returns what each axis must cover.
func (p *Plot) extents() (x, y extent) {
	x, y = p.sharedX, p.sharedY
	for _, s := range p.Series {
		x.add(s.X...)
		y.add(s.Y...)
	}
	if p.Stacked {
		y.add(slices.Concat(p.stacks())...)
	}
	if p.Kind == Bar && !p.Y.Log {
		y.add(0)
	}
	for _, m := range p.Marks {
		x.add(m.X.From, m.X.To)
		y.add(m.Y.From, m.Y.To)
	}
	if r := p.X.Range; r != nil {
		x.add(r.From, r.To)
	}
	if r := p.Y.Range; r != nil {
		y.add(r.From, r.To)
	}
	return x, y
}

// Description implements [Chart].
func (p *Plot) Description() string {
	var x, y extent
	for _, s := range p.Series {
		x.add(s.X...)
		y.add(s.Y...)
	}
	describe := func(a Axis, name string, e extent) string {
		from, to := numberText(e.low, 4), numberText(e.high, 4)
		if a.Names != nil {
			from, to = a.Names[0], a.Names[len(a.Names)-1]
		}
		text := fmt.Sprintf("%s (%s to %s", cmp.Or(a.Label, name), from, to)
		if a.Log {
			text += ", on a log scale"
		}
		return text + ")"
	}
	kind := [...]string{"Line chart", "Step chart", "Bar chart", "Scatter plot"}[p.Kind]
	if p.Stacked {
		kind = "Stacked bar chart"
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s of %s against %s", kind, describe(p.Y, "y", y), describe(p.X, "x", x))
	if p.Series[0].Name != "" {
		text.WriteString(", for " + english.WordSeries(p.names(), "and"))
	}
	text.WriteString(".")
	var marked []string
	for _, m := range p.Marks {
		if m.Label != "" {
			marked = append(marked, m.Label)
		}
	}
	if marked != nil {
		text.WriteString(" Marked: " + english.WordSeries(marked, "and") + ".")
	}
	return plain(text.String())
}
