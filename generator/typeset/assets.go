package typeset

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
)

// Browsers take the first format they know, and they all know woff2.
var fontReference = regexp.MustCompile(`url\((fonts/[\w-]+\.woff2)\)`)

// Assets lists what a published site needs from the packages. It maps each
// path in the site, with forward slashes, to a file on disk.
func (p *Packages) Assets() (map[string]string, error) {
	file := func(path string) string { return filepath.Join(p.Dir(), filepath.FromSlash(path)) }
	assets := map[string]string{
		"katex/katex.min.css":    file("katex/dist/katex.min.css"),
		"katex/LICENSE":          file("katex/LICENSE"),
		"echarts/echarts.min.js": file("echarts/dist/echarts.min.js"),
		"echarts/LICENSE":        file("echarts/LICENSE"),
		"echarts/NOTICE":         file("echarts/NOTICE"),
	}
	css, err := os.ReadFile(assets["katex/katex.min.css"])
	if err != nil {
		return nil, err
	}
	for _, match := range fontReference.FindAllStringSubmatch(string(css), -1) {
		assets["katex/"+match[1]] = file("katex/dist/" + match[1])
	}
	for _, path := range assets {
		if _, err := os.Stat(path); err != nil {
			return nil, err
		}
	}
	return assets, nil
}

// Remote holds the addresses from which a browser can load the packages.
type Remote struct {
	KaTeXCSS, KaTeXJS, EChartsJS string
}

// CDN returns the addresses of the pinned versions on jsDelivr.
func CDN() Remote {
	address := func(name, file string) string {
		return fmt.Sprintf("https://cdn.jsdelivr.net/npm/%s@%s/dist/%s", name, pinned(name), file)
	}
	return Remote{
		KaTeXCSS:  address("katex", "katex.min.css"),
		KaTeXJS:   address("katex", "katex.min.js"),
		EChartsJS: address("echarts", "echarts.min.js"),
	}
}

// pinned returns the version of a package that package.json asks for.
func pinned(name string) string {
	var m struct{ Dependencies map[string]string }
	if err := json.Unmarshal(manifest, &m); err != nil {
		panic("the embedded package.json is damaged: " + err.Error())
	}
	return m.Dependencies[name]
}
