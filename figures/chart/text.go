package chart

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"saltus/figures/internal/measure"
)

const (
	fontFamily = measure.Family
	fontSize   = 12
	lineHeight = 15
)

// textWidth returns the width in pixels of the widest line of text.
func textWidth(text string) float64 {
	width := 0.0
	for line := range strings.SplitSeq(text, "\n") {
		width = max(width, measure.Width(line, fontSize))
	}
	return width
}

func widest(texts []string) float64 {
	width := 0.0
	for _, text := range texts {
		width = max(width, textWidth(text))
	}
	return width
}

func textHeight(text string) float64 { return float64(lineHeight * (1 + strings.Count(text, "\n"))) }

// words splits text at spaces and at the characters that SVG cannot hold.
func words(text string) []string {
	return strings.FieldsFunc(strings.ToValidUTF8(text, "\ufffd"), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || r == 0xfffe || r == 0xffff
	})
}

// plain returns text as one line.
func plain(text string) string { return strings.Join(words(text), " ") }

// fitting returns the length in bytes of the longest start of text that fits
// in width. That is at least one character.
func fitting(text string, width float64) int {
	for i, r := range text {
		width -= textWidth(string(r))
		if width < -0.01 && i > 0 {
			return i
		}
	}
	return len(text)
}

// wrap breaks text into lines no wider than width, between words where it can.
// What does not fit in maxLines is visibly cut short.
func wrap(text string, width float64, maxLines int) string {
	var lines []string
	for rest := plain(text); rest != ""; {
		end := fitting(rest, width)
		if end < len(rest) && len(lines) == maxLines-1 {
			lines = append(lines, rest[:fitting(rest, width-textWidth("…"))]+"…")
			break
		}
		if end < len(rest) && rest[end] != ' ' {
			if space := strings.LastIndexByte(rest[:end], ' '); space > 0 {
				end = space
			}
		}
		lines = append(lines, strings.TrimSpace(rest[:end]))
		rest = strings.TrimSpace(rest[end:])
	}
	return strings.Join(lines, "\n")
}

func checkLabels(labels ...string) error {
	for _, label := range labels {
		if len(label) > MaxLabel && utf8.RuneCountInString(label) > MaxLabel {
			return fmt.Errorf("the label %.20q… is over the limit of %d characters", label, MaxLabel)
		}
	}
	return nil
}

func count(n int) string { return humanize.Comma(int64(n)) }

var superscripts = strings.NewReplacer("0", "⁰", "1", "¹", "2", "²", "3",
	"³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹", "-", "⁻")

// numberText writes x to so many significant digits, but rounds none that stands
// before the point. The very large and very small get a power of ten.
func numberText(x float64, digits int) string {
	if x < 0 {
		return "−" + numberText(-x, digits)
	}
	if x == 0 {
		return "0"
	}
	if x >= 1e10 || x < 1e-4 {
		return powerText(x, digits)
	}
	digits = max(digits, int(math.Log10(x))+1)
	return humanize.Commaf(rounded(x, digits))
}

// powerText writes x as 10⁶ or 2.5×10⁶.
func powerText(x float64, digits int) string {
	switch {
	case x < 0:
		return "−" + powerText(-x, digits)
	case x == 0 || x == 1:
		return numberText(x, digits)
	}
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'e', digits-1, 64), "e")
	n, _ := strconv.Atoi(exponent) // FormatFloat wrote it.
	power := "10" + superscripts.Replace(strconv.Itoa(n))
	mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	if mantissa == "1" {
		return power
	}
	return mantissa + "×" + power
}

// rounded returns x to so many significant digits.
func rounded(x float64, digits int) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64) // FormatFloat wrote it.
	return x
}
