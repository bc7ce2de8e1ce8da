package chart

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/dustin/go-humanize/english"
)

// The theme defines these variables for light pages and for dark ones.
const (
	ink    = "var(--chart-ink)"
	muted  = "var(--chart-muted)"
	paper  = "var(--chart-paper)"
	rule   = "var(--chart-rule)"
	shaded = "var(--chart-shade)"
)

// A hue is a colour of the palette, which follows Okabe and Ito's for
// colour-blind readers.
type hue struct {
	name string
	// fixed is for bitmaps, which cannot follow the theme. It lies between the
	// theme's two shades, and shows on either paper.
	fixed color.NRGBA
}

var palette = []hue{
	{"blue", color.NRGBA{0x2a, 0x7f, 0xc1, 0xff}},
	{"orange", color.NRGBA{0xe0, 0x70, 0x1a, 0xff}},
	{"green", color.NRGBA{0x0a, 0xa5, 0x79, 0xff}},
	{"purple", color.NRGBA{0xc9, 0x74, 0xab, 0xff}},
	{"yellow", color.NRGBA{0xdc, 0xb0, 0x28, 0xff}},
	{"sky", color.NRGBA{0x74, 0xc6, 0xe6, 0xff}},
	{"brown", color.NRGBA{0x8f, 0x5f, 0x3c, 0xff}},
	{"grey", color.NRGBA{0x8f, 0x8b, 0x82, 0xff}},
}

func (h hue) themed() string { return "var(--chart-" + h.name + ")" }

func css(c color.NRGBA) string {
	if c.A < 0xff {
		return fmt.Sprintf("rgba(%d,%d,%d,%.2f)", c.R, c.G, c.B, float64(c.A)/0xff)
	}
	return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
}

// hues gives each name the colour chosen for it, or else the next one that
// nobody has chosen.
func hues(names []string, chosen map[string]string) []hue {
	free := slices.Clone(palette)
	for _, colour := range chosen {
		if len(free) > 1 {
			free = slices.DeleteFunc(free, func(h hue) bool { return h.name == colour })
		}
	}
	var out []hue
	next := 0
	for _, name := range names {
		if i := slices.IndexFunc(palette, func(h hue) bool { return h.name == chosen[name] }); i >= 0 {
			out = append(out, palette[i])
		} else {
			out = append(out, free[next%len(free)])
			next++
		}
	}
	return out
}

// checkColours passes over a colour for a name that is absent: which categories
// occur may depend on the window.
func checkColours(names []string, chosen map[string]string) error {
	var known []string
	for _, h := range palette {
		known = append(known, h.name)
	}
	for _, name := range names {
		if colour, ok := chosen[name]; ok && !slices.Contains(known, colour) {
			return fmt.Errorf("there is no colour %q; the colours are %s", colour, english.WordSeries(known, "and"))
		}
	}
	return nil
}

// rampSteps is more shades than the eye tells apart, and few enough to compress.
const rampSteps = 64

// ramp returns shades from dark violet to yellow, after viridis. Their
// lightness rises evenly, so they keep their order without colour vision.
func ramp() []color.NRGBA {
	stops := [][3]float64{{72, 26, 108}, {62, 76, 138}, {42, 120, 142}, {34, 168, 132}, {122, 209, 81}, {248, 226, 48}}
	shades := make([]color.NRGBA, rampSteps)
	for i := range shades {
		at := float64(i*(len(stops)-1)) / (rampSteps - 1)
		k := min(int(at), len(stops)-2)
		mix := func(channel int) uint8 {
			return uint8(stops[k][channel] + (at-float64(k))*(stops[k+1][channel]-stops[k][channel]))
		}
		shades[i] = color.NRGBA{mix(0), mix(1), mix(2), 0xff}
	}
	return shades
}

// inkOn returns the colour for text on a cell.
func inkOn(c color.NRGBA) string {
	switch {
	case c.A < 0xff:
		return ink
	case 0.2126*float64(c.R)+0.7152*float64(c.G)+0.0722*float64(c.B) < 112:
		return "#fff"
	}
	return "#000"
}
