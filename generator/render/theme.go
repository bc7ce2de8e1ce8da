package render

import (
	"bytes"
	"errors"
	"html/template"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"saltus/generator/problem"
	"saltus/generator/source"
)

// ThemeDir is the folder in which a site overrides the theme.
const ThemeDir = "templates"

const assetsDir = "assets"

// A Theme is the layouts of a site, and the files published with them.
type Theme struct {
	layouts *template.Template
	assets  map[string][]byte
}

// LoadTheme reads the *.html and assets/ of each layer. A file of a later layer
// replaces the one of the same name in an earlier.
func LoadTheme(layers ...fs.FS) (*Theme, error) {
	theme, texts := &Theme{assets: map[string][]byte{}}, map[string][]byte{}
	for _, layer := range layers {
		err := fs.WalkDir(layer, ".", func(name string, entry fs.DirEntry, err error) error {
			switch {
			case name == "." && errors.Is(err, fs.ErrNotExist):
				return nil
			case err != nil || name == ".":
			case entry.IsDir() && source.Ignored(entry.Name()):
				return fs.SkipDir
			case entry.IsDir() || source.Ignored(entry.Name()):
			case strings.HasPrefix(name, assetsDir+"/"):
				theme.assets[name], err = fs.ReadFile(layer, name)
			case path.Ext(name) == ".html":
				texts[name], err = fs.ReadFile(layer, name)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	theme.layouts = template.New("").Funcs(template.FuncMap{
		"stylesheet": func(name string) template.CSS { return template.CSS(theme.assets[name]) },
	})
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		if _, err := theme.layouts.New(name).Parse(strings.TrimPrefix(string(texts[name]), "\ufeff")); err != nil {
			return nil, layoutProblem(err)
		}
	}
	return theme, nil
}

func (t *Theme) execute(layout string, data *view) ([]byte, error) {
	var b bytes.Buffer
	b.Grow(len(data.Body) + 8<<10)
	if err := t.layouts.ExecuteTemplate(&b, layout, data); err != nil {
		return nil, layoutProblem(err)
	}
	return b.Bytes(), nil
}

var templateError = regexp.MustCompile(`^(?:html/)?template: ?([^:]+):(?:(\d+):)?(?:(\d+):)? ?(.*)`)

func layoutProblem(err error) error {
	m := templateError.FindStringSubmatch(err.Error())
	if m == nil {
		return err
	}
	line, _ := strconv.Atoi(m[2])
	col, _ := strconv.Atoi(m[3])
	return problem.New(problem.Position{File: path.Join(ThemeDir, m[1]), Line: max(line, 1), Col: col + 1}, "%s", m[4])
}
