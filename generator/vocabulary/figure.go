package vocabulary

import "go.starlark.net/starlark"

// A Figure is a value that can stand under a caption: a chart or a table.
// It does not change once made, and its methods may be called from any goroutine.
type Figure interface {
	starlark.Value

	// Data is what the figure shows. A table is drawn from it, the CSV file is
	// written from it, and two figures with the same Data count as unchanged.
	Data() Table
	// IsTable tells a table from a chart.
	IsTable() bool
	// Description says in a sentence or two what a chart shows, for a reader
	// who cannot see it.
	Description() string
	// Draw lays the figure out for a column that is width pixels wide.
	// A table returns no panels.
	Draw(width int) ([]Panel, error)
}

// A Panel is one ECharts drawing. The panels of a figure stand side by side
// where they fit, and wrap where they do not.
type Panel struct {
	Width, Height int
	// Option is the ECharts option, as JSON.
	Option []byte
}

// A Table is rows of cells under named columns.
type Table struct {
	Columns []string
	Rows    [][]Cell
}

// A Cell is one entry of a [Table].
type Cell struct {
	// Text is the plain form: a number without grouping, a notation in ASCII,
	// or the text itself.
	Text string
	// Number marks Text as a number, to be grouped and aligned as one.
	Number bool
	// TeX, if set, is shown on the page in place of Text.
	TeX string
}
