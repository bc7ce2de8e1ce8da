package render

import (
	"bytes"
	"encoding/json"
	"strings"

	"saltus/generator/judge"
	"saltus/generator/links"
)

const searchIndexName = assetsDir + "/search-index.js"

// A section is the text under one heading, as the search sees it.
type section struct {
	Anchor  string `json:"anchor"`
	Heading string `json:"heading"`
	Text    string `json:"text"`
}

func sectionsOf(page *judge.Page) []section {
	sections, texts := []section{{}}, [][]string{{descriptionOf(page)}}
	headings := page.Headings
	for n := page.Body.Root.FirstChild(); n != nil; n = n.NextSibling() {
		for len(headings) > 0 && headings[0].Node.Parent() != page.Body.Root {
			headings = headings[1:]
		}
		text := page.Body.Text(n, page.Inserted)
		if len(headings) > 0 && headings[0].Node == n {
			sections, texts, headings = append(sections, section{Anchor: headings[0].ID, Heading: text}), append(texts, nil), headings[1:]
		} else if text != "" {
			texts[len(texts)-1] = append(texts[len(texts)-1], text)
		}
	}
	for i := range sections {
		sections[i].Text = strings.TrimSpace(strings.Join(texts[i], " "))
	}
	return sections
}

// searchPage writes the search and its index. The index is a script, which a
// page opened from disk may load.
func (r *rendering) searchPage(sections [][]section) error {
	type indexed struct {
		Href     string    `json:"href"`
		Title    string    `json:"title"`
		Sections []section `json:"sections"`
	}
	// The index is as large as the site's text, so it is written a page at a time.
	size := 0
	for _, page := range r.Pages {
		size += len(page.Page.Raw)
	}
	index := bytes.NewBuffer(append(make([]byte, 0, size), "window.saltusIndex = [\n"...))
	for i, page := range r.Pages {
		if name := page.Page.Output(); name != notFoundName {
			if err := json.NewEncoder(index).Encode(indexed{links.Relative("", name), r.titleOf(page), sections[i]}); err != nil {
				return err
			}
			index.WriteByte(',')
		}
	}
	index.WriteString("];\n")
	if err := r.write(searchIndexName, index.Bytes()); err != nil {
		return err
	}
	return r.writeView("search.html", r.newView(r.layout.search, "Search"))
}
