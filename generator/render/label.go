package render

import (
	"github.com/yuin/goldmark/ast"

	"saltus/generator/judge"
	"saltus/generator/links"
	"saltus/generator/markup"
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

// labelLinks puts a label into the tree of each link that has no text, so that
// the search and the claims page quote whole sentences. A label may come from
// any page, so this is done before the pages are rendered side by side.
func (r *rendering) labelLinks() {
	type bareLink struct {
		*markup.Link
		page *judge.Page
		label
	}
	var bare []bareLink
	for _, page := range r.Pages {
		for _, link := range page.Links {
			if n, ok := link.Node.(*ast.Link); ok {
				// A preview keeps its trees, with the labels of the last rendering.
				if _, given := givenLabel(n); given || !n.HasChildren() {
					n.RemoveChildren(n)
					bare = append(bare, bareLink{Link: link, page: page})
				}
			}
		}
	}
	for i, link := range bare {
		target, _ := r.Links.Resolve(link.page.Page, link.Target) // dead links have been reported
		bare[i].label = r.labelOf(target)
	}
	for _, link := range bare {
		link.Node.SetAttributeString(labelAttribute, link.label)
		link.Node.AppendChild(link.Node, ast.NewString([]byte(link.text)))
		requote(link.page, link.Node)
	}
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

// requote finds afresh the sentences of the claims that share a block with n.
func requote(page *judge.Page, n ast.Node) {
	for n.Parent() != nil && n.Parent() != page.Body.Root {
		n = n.Parent()
	}
	if n.Parent() == nil || !holdsUse(n) {
		return
	}
	block := *page.Body
	block.Root = n
	(&judge.Page{Document: &markup.Document{Page: page.Page, Body: &block}, Verdicts: page.Verdicts}).Audit("ignore")
}

func holdsUse(n ast.Node) bool {
	if f, ok := n.(*markup.Formula); ok && len(f.Vals()) > 0 || n.Kind() == markup.KindUse {
		return true
	}
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		if holdsUse(child) {
			return true
		}
	}
	return false
}
