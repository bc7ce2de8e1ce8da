package render

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"saltus/generator/judge"
	"saltus/generator/links"
	"saltus/generator/number"
	"saltus/generator/problem"
	"saltus/generator/typeset"
	"saltus/generator/vocabulary"
)

// A chart is drawn twice, since one drawing scaled down to a telephone would
// have labels too small to read. The stylesheet shows the one that fits.
var columnWidths = []struct {
	name  string
	width int
}{{"wide", 680}, {"narrow", 340}}

// chartOptions holds the ECharts options of a figure's panels, by column name.
type chartOptions map[string][]json.RawMessage

const chartsSuffix = "charts.js"

// sideFile names a file that is published beside a page.
func sideFile(page *judge.Page, suffix string) string {
	return strings.TrimSuffix(page.Page.Output(), "html") + suffix
}

// figure returns the HTML before and after a figure's caption.
func (w *pageWriter) figure(v *judge.Verdict) (before, after string, err error) {
	data, file := v.Figure.Data(), sideFile(w.page, v.ID+".csv")
	if w.files[file], err = csvOf(data); err != nil {
		return "", "", err
	}
	open := fmt.Sprintf(`<figure id="%s">`, escape(v.ID))
	caption := `<figcaption><a class="label" href="#` + escape(v.ID) + `">` + v.Label + "</a> "
	tools := fmt.Sprintf(`&ensp; <span class="tools"><a href="%s" download aria-label="The data of %s as CSV">CSV</a></span></figcaption>`,
		escape(links.Relative(w.page.Page.Output(), file)), v.Label)
	if v.Figure.IsTable() {
		return open + caption, tools + w.table(data) + "</figure>\n", nil
	}
	chart, err := w.chart(v)
	if err != nil {
		return "", "", problem.New(v.At, "cannot draw this figure: %v", err)
	}
	return open + chart + caption, tools + "</figure>\n", nil
}

func (w *pageWriter) chart(v *judge.Verdict) (string, error) {
	var b strings.Builder
	fmt.Fprintf(&b, `<div class="chart" role="img" aria-label="%s">`, escape(v.Figure.Description()))
	w.options[v.ID] = chartOptions{}
	for _, column := range columnWidths {
		panels, err := w.Cache.draw(v.Figure, column.width)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&b, `<div class="panels" data-column="%s">`, column.name)
		for i, panel := range panels {
			w.options[v.ID][column.name] = append(w.options[v.ID][column.name], panel.Option)
			svg := ""
			if w.Pool != nil {
				if svg, err = w.Pool.Chart(w.ctx, panel); err != nil {
					return "", err
				}
			}
			svg = strings.ReplaceAll(svg, typeset.IDPrefix, fmt.Sprintf("%s%d-%d-", column.name, v.Index, i))
			fmt.Fprintf(&b, `<div class="panel" style="--width:%d;--height:%d">%s</div>`, panel.Width, panel.Height, svg)
		}
		b.WriteString("</div>")
	}
	b.WriteString("</div>")
	if w.Pool == nil {
		b.WriteString("<noscript><p>" + escape(v.Figure.Description()) + "</p></noscript>")
	}
	return b.String(), nil
}

// writeOptions puts the charts' options in a script, which unlike a JSON file
// can be loaded by a page that was opened from disk.
func (w *pageWriter) writeOptions() error {
	if len(w.options) == 0 {
		return nil
	}
	data, err := json.Marshal(w.options)
	w.files[sideFile(w.page, chartsSuffix)] = fmt.Appendf(nil, "window.saltusOptions = %s;\n", data)
	return err
}

const tableStart = `<div class="scroll"` + focusable + "><table>"

func (w *pageWriter) table(data vocabulary.Table) string {
	classes := make([]string, len(data.Columns))
	var b strings.Builder
	b.WriteString(tableStart + "<thead><tr>")
	for i, column := range data.Columns {
		if isNumeric(data, i) {
			classes[i] = ` class="number"`
		}
		fmt.Fprintf(&b, `<th scope="col"%s>%s</th>`, classes[i], escape(column))
	}
	b.WriteString("</tr></thead><tbody>\n")
	for _, row := range data.Rows {
		b.WriteString("<tr>")
		for i, cell := range row {
			html := escape(cell.Text)
			if cell.TeX != "" {
				html = w.maths(typeset.Formula{TeX: cell.TeX})
			} else if cell.Number {
				html = escape(number.Typeset(cell.Text))
			}
			fmt.Fprintf(&b, "<td%s>%s</td>", classes[i], html)
		}
		b.WriteString("</tr>\n")
	}
	return b.String() + "</tbody></table></div>"
}

func isNumeric(data vocabulary.Table, column int) bool {
	for _, row := range data.Rows {
		if !row[column].Number && row[column].Text != "" {
			return false
		}
	}
	return true
}

var (
	formulaStart = regexp.MustCompile(`^(\s*[-=+@]|[\t\r])`)
	plainNumber  = regexp.MustCompile(`^-?\d+(\.\d+)?([eE][-+]?\d+)?$`)
)

// inert keeps a spreadsheet from running text, such as the game +-1, as a formula.
func inert(text string) string {
	if formulaStart.MatchString(text) && !plainNumber.MatchString(text) {
		return "'" + text
	}
	return text
}

func csvOf(data vocabulary.Table) ([]byte, error) {
	records := [][]string{nil}
	for _, column := range data.Columns {
		records[0] = append(records[0], inert(column))
	}
	for _, row := range data.Rows {
		record := make([]string, len(row))
		for i, cell := range row {
			record[i] = inert(cell.Text)
		}
		records = append(records, record)
	}
	var b bytes.Buffer
	err := csv.NewWriter(&b).WriteAll(records)
	return b.Bytes(), err
}
