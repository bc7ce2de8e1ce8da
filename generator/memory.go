package generator

import (
	"os"
	"runtime/debug"
	"sync"

	"saltus/generator/judge"
	"saltus/generator/markup"
	"saltus/generator/source"
)

// tuneCollector suits the garbage collector to a build, which makes much
// short-lived garbage: it collects seldom, but harder as the heap nears a ceiling.
func tuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(300)
		debug.SetMemoryLimit(ceiling)
	}
}

const ceiling = 420 << 20

// allowMemory raises that ceiling for a site that needs more, or the collector would never rest.
func allowMemory(site *source.Site) {
	if debug.SetMemoryLimit(-1) == ceiling {
		debug.SetMemoryLimit(ceilingFor(site.Settings.MaxMemory, markdownSize(site)))
	}
}

// ceilingFor leaves room for a page at its limit of memory, and for twice what
// a build keeps of its Markdown, which is some seven bytes for each.
func ceilingFor(perPage, markdown int) int64 {
	needed := max(ceiling, 14*int64(markdown))
	if perPage > ceiling/3*2 {
		return max(needed, 2*int64(perPage))
	}
	return needed
}

func markdownSize(site *source.Site) (size int) {
	for _, page := range site.Pages {
		size += len(page.Raw)
	}
	return size
}

// largeSite is the size of Markdown, in bytes, past which pages are parsed again
// when their trees are needed, and not all kept in memory.
var largeSite = 6 << 20

// releasingTrees wraps stages so that a large site's trees are let go.
func (s *loadedSite) releasingTrees(stages pageStages) pageStages {
	if markdownSize(s.Site) <= largeSite {
		return stages
	}
	// The audit needs only labels from the other pages. One that cites nothing seldom has any, so it is audited
	// while it has its tree.
	var unlabelled sync.Map
	return pageStages{
		judge: func(page *source.Page) *judge.Page {
			judged := stages.judge(page)
			if len(judged.References) == 0 {
				audited := stages.audit(judged, nil)
				audited.Document = judged.Document // and not a view of it, which would keep the tree
				unlabelled.Store(judged, audited)
			}
			judged.Release()
			return judged
		},
		audit: func(page *judge.Page, labels markup.Labels) *judge.Page {
			if audited, ok := unlabelled.LoadAndDelete(page); ok && len(labels) == 0 {
				return audited.(*judge.Page)
			}
			return stages.audit(page, labels)
		},
	}
}
