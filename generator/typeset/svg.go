package typeset

import (
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"image/png"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// IDPrefix begins every id in the SVG of a chart, and every reference to one.
// Replace it with a name that is unique on the page. It cannot occur in a
// label, where an at sign is written as a character reference.
const IDPrefix = "@chart@"

// An element is a node of the SVG that ECharts writes, in which none has both
// text and children.
type element struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Text     string     `xml:",chardata"`
	Children []*element `xml:",any"`
}

// inlineSVG makes ECharts' SVG fit to stand in a page: independent of what the
// worker drew before, without rules that would style other charts, and small.
func inlineSVG(source string) (string, error) {
	var root element
	if err := xml.Unmarshal([]byte(source), &root); err != nil {
		return "", fmt.Errorf("ECharts wrote SVG that cannot be read: %w", err)
	}
	root.Attrs = slices.DeleteFunc(root.Attrs, func(a xml.Attr) bool {
		return !slices.Contains([]string{"width", "height", "viewBox"}, a.Name.Local)
	})
	root.tidy(map[string]string{})
	var out strings.Builder
	root.write(&out, root.Attrs)
	return out.String(), nil
}

var (
	reference = regexp.MustCompile(`^url\(#(.*)\)$`)
	decimal   = regexp.MustCompile(`-?\d+\.\d{3,}(e-\d+)?`)
)

// tidy renames ids in order of appearance, and drops whatever serves only
// the hover effects of a style sheet.
func (e *element) tidy(ids map[string]string) {
	rename := func(id string) string {
		if ids[id] == "" {
			ids[id] = IDPrefix + strconv.Itoa(len(ids))
		}
		return ids[id]
	}
	e.Attrs = slices.DeleteFunc(e.Attrs, func(a xml.Attr) bool {
		name := a.Name.Local
		return name == "class" || name == "pointer-events" || strings.HasPrefix(name, "ecmeta_")
	})
	for i := range e.Attrs {
		a := &e.Attrs[i]
		switch a.Name.Local {
		case "id":
			a.Value = rename(a.Value)
		case "d":
			a.Value = shortPath(a.Value)
		case "transform", "x", "y":
			a.Value = decimal.ReplaceAllStringFunc(a.Value, twoPlaces)
		case "space":
			a.Name.Local = "xml:space"
		default:
			if match := reference.FindStringSubmatch(a.Value); match != nil {
				a.Value = "url(#" + rename(match[1]) + ")"
			}
		}
	}
	if e.enlarged() {
		e.Attrs = append(e.Attrs, xml.Attr{Name: xml.Name{Local: "style"}, Value: "image-rendering:pixelated"})
	}
	if e.XMLName.Local == "image" {
		e.Attrs = append(e.Attrs, xml.Attr{Name: xml.Name{Local: "preserveAspectRatio"}, Value: "none"})
	}
	e.Children = slices.DeleteFunc(e.Children, (*element).invisible)
	for _, child := range e.Children {
		child.tidy(ids)
	}
}

func twoPlaces(number string) string {
	x, _ := strconv.ParseFloat(number, 64) // The pattern matches only numbers.
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(x, 'f', 2, 64), "0"), ".")
}

func (e *element) attr(name string) string {
	for _, a := range e.Attrs {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func (e *element) invisible() bool {
	switch e.XMLName.Local {
	case "style":
		return true
	case "path", "rect":
		unfilled := e.attr("fill") == "none" || e.attr("fill-opacity") == "0"
		return unfilled && (e.attr("stroke") == "" || e.attr("stroke-width") == "0")
	}
	return false
}

// enlarged reports whether e is a PNG that is drawn at no less than its own size.
// Its pixels are then the cells of a map, which a browser must not blur.
func (e *element) enlarged() bool {
	data, ok := strings.CutPrefix(e.attr("href"), "data:image/png;base64,")
	if !ok {
		return false
	}
	config, err := png.DecodeConfig(base64.NewDecoder(base64.StdEncoding, strings.NewReader(data)))
	if err != nil {
		return false
	}
	width, err := strconv.ParseFloat(e.attr("width"), 64)
	return err == nil && float64(config.Width) <= width
}

var escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&#34;")

func (e *element) write(out *strings.Builder, attrs []xml.Attr) {
	writeTag(out, e.XMLName.Local, attrs)
	switch {
	case len(e.Children) > 0:
		out.WriteByte('>')
		writeSiblings(out, e.Children)
	case e.XMLName.Local == "text":
		out.WriteString(">" + strings.ReplaceAll(escaper.Replace(e.Text), "@", "&#64;"))
	default:
		out.WriteString("/>")
		return
	}
	out.WriteString("</" + e.XMLName.Local + ">")
}

func writeTag(out *strings.Builder, name string, attrs []xml.Attr) {
	out.WriteString("<" + name)
	for _, a := range attrs {
		out.WriteString(" " + a.Name.Local + `="` + escaper.Replace(a.Value) + `"`)
	}
}

// writeSiblings puts each run of like elements in a group that states their
// style once. That is most of the bytes of a label or a mark.
func writeSiblings(out *strings.Builder, siblings []*element) {
	for len(siblings) > 0 {
		style, _ := siblings[0].splitStyle()
		run := 1
		for len(style) > 0 && run < len(siblings) {
			if next, _ := siblings[run].splitStyle(); !slices.Equal(style, next) {
				break
			}
			run++
		}
		if run == 1 {
			siblings[0].write(out, siblings[0].Attrs)
		} else {
			writeTag(out, "g", style)
			out.WriteByte('>')
			for _, e := range siblings[:run] {
				_, own := e.splitStyle()
				e.write(out, own)
			}
			out.WriteString("</g>")
		}
		siblings = siblings[run:]
	}
}

// splitStyle parts the attributes that e could inherit from those it could not.
func (e *element) splitStyle() (inherited, own []xml.Attr) {
	for _, a := range e.Attrs {
		name := a.Name.Local
		font := name == "style" && e.XMLName.Local == "text"
		if font || name == "text-anchor" || name == "dominant-baseline" || name == "paint-order" ||
			strings.HasPrefix(name, "fill") || strings.HasPrefix(name, "stroke") {
			inherited = append(inherited, a)
		} else {
			own = append(own, a)
		}
	}
	return inherited, own
}
