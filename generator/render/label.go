package render

import (
	"github.com/yuin/goldmark/ast"

	"saltus/generator/judge"
	"saltus/generator/links"
)

// labelAttribute marks the text that a link has been given, as against text that
// its author wrote. Its value is a label.
const labelAttribute = "label"

// A label is what a link with no text of its own says.
type label struct {
	text     string
	numbered bool // as in "Figure 3"
}

func givenLabel(link ast.Node) (_ label, ok bool) {
	value, _ := link.AttributeString(labelAttribute)
	l, ok := value.(label)
	return l, ok
}

func giveLabel(link ast.Node, l label) {
	link.SetAttributeString(labelAttribute, l)
	link.RemoveChildren(link)
	link.AppendChild(link, ast.NewString([]byte(l.text)))
}

// labelLinks puts a label into the tree of each link that has no text, so that
// the search and the claims page quote whole sentences. A label may come from
// any page, so this is done before the pages are rendered side by side.
func (r *rendering) labelLinks() {
	for _, page := range r.Pages {
		changed := false
		for _, link := range page.Links {
			n, isLink := link.Node.(*ast.Link)
			if !isLink {
				continue
			}
			// A preview keeps its trees, with the labels of the last rendering.
			if old, given := givenLabel(n); given || !n.HasChildren() {
				target, _ := r.Links.Resolve(page.Page, link.Target) // dead links have been reported
				if now := r.labelOf(target); now != old {
					giveLabel(n, now)
					changed = true
				}
			}
		}
		if changed && len(page.Verdicts) > 0 {
			page.Requote(whole(page).Document)
		}
	}
}

// whole returns page with its tree, and with its labels in that tree.
func whole(page *judge.Page) *judge.Page {
	again := page.Whole()
	for i, link := range page.Links {
		if again != page && link.Node != nil {
			if l, given := givenLabel(link.Node); given {
				giveLabel(again.Links[i].Node, l)
			}
		}
	}
	return again
}

func (r *rendering) labelOf(target links.Target) label {
	if target.Doc == nil {
		return label{text: target.Href}
	}
	page := r.byName[target.Doc.Page.Output()]
	for _, v := range page.Verdicts {
		if v.Figure != nil && v.ID == target.Anchor {
			return label{v.Label, true}
		}
	}
	for _, h := range page.Headings {
		if h.ID == target.Anchor {
			return label{text: page.Body.Text(h.Node, page.Inserted)}
		}
	}
	return label{text: r.titleOf(page)}
}
