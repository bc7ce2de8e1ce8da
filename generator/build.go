package generator

import (
	"fmt"

	"saltus/generator/number"
	"saltus/generator/publish"
	"saltus/generator/render"
)

type buildCommand struct{}

// Run is the whole pipeline.
func (buildCommand) Run(r *run) error {
	if err := publish.CheckFolder(r.outDir(), r.contentDir(), r.themeDir()); err != nil {
		return err
	}
	if err := r.read(); err != nil {
		return err
	}
	if len(r.site.Pages) <= smallSite {
		r.cache = render.NewCache()
	}
	if err := r.examine(r.published()); err != nil {
		return err
	}
	r.review(func(string) bool { return true })
	spool, err := publish.NewSpool()
	if err != nil {
		return err
	}
	defer spool.Close()
	if err := r.render(spool); err != nil {
		return err
	}
	if r.problems.Failed() {
		return r.conclude("nothing published")
	}
	counts, err := spool.To(r.ctx, r.outDir())
	if err != nil {
		return fmt.Errorf("cannot publish to %s: %w", r.outDir(), err)
	}
	return r.conclude(fmt.Sprintf("published to %s (%s written, %s unchanged, %s removed)",
		r.outDir(), number.Count(counts.Written, "file"), number.Int(counts.Unchanged), number.Int(counts.Removed)))
}
