package typeset

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"saltus/generator/vocabulary"
)

const (
	// answerTimeout is hundreds of times what the slowest real request takes.
	answerTimeout = time.Minute
	// batchLimit keeps a page with very many formulas within the timeout, and
	// within the worker's memory.
	batchLimit = 256
)

var errClosed = errors.New("the Node workers have been stopped")

// A Formula is TeX without its dollar signs.
type Formula struct {
	TeX     string `json:"tex"`
	Display bool   `json:"display"`
}

// A Typeset is what became of a [Formula]: its HTML or, for bad TeX, a one-line
// Problem.
type Typeset struct {
	HTML, Problem string
}

// A Pool renders in Node processes, which it starts only as they are needed.
// Its methods may be called from any number of goroutines.
type Pool struct {
	packages *Packages
	timeout  time.Duration
	cache    *cache

	life  context.Context
	end   context.CancelFunc
	size  int64
	slots *semaphore.Weighted

	mu   sync.Mutex
	idle []*worker
}

// NewPool returns a pool of at most workers processes. The caller must close it.
func (p *Packages) NewPool(workers int) *Pool {
	life, end := context.WithCancel(context.Background())
	size := int64(max(workers, 1))
	return &Pool{
		packages: p, timeout: answerTimeout, cache: newCache(cacheBytes),
		life: life, end: end, size: size, slots: semaphore.NewWeighted(size),
	}
}

// Close stops the processes and waits for them. Calls in progress fail.
func (p *Pool) Close() {
	p.end()
	_ = p.slots.Acquire(context.Background(), p.size) // It fails only when its context ends.
	defer p.slots.Release(p.size)
	for _, w := range p.idle {
		w.stop()
	}
	p.idle = nil
}

// Formulas typesets a batch. The keys of macros begin with their backslash.
// An error means that the worker failed; bad TeX is reported in the results.
func (p *Pool) Formulas(ctx context.Context, macros map[string]string, batch []Formula) ([]Typeset, error) {
	// fmt prints a map in the order of its keys.
	macroSum := sha256.Sum256(fmt.Appendf(nil, "%q", macros))
	typeset := make([]Typeset, 0, len(batch))
	for len(batch) > 0 {
		part := batch[:min(len(batch), batchLimit)]
		batch = batch[len(part):]
		keys := make([]key, len(part))
		for i, f := range part {
			keys[i] = sha256.Sum256(fmt.Appendf(nil, "formula %s %t %s", macroSum[:], f.Display, f.TeX))
		}
		results, err := p.cache.get(ctx, keys, func(missing []int) ([]result, error) {
			r := request{Macros: macros}
			for _, i := range missing {
				r.Formulas = append(r.Formulas, part[i])
			}
			return p.call(ctx, r, len(missing))
		})
		if err != nil {
			return nil, err
		}
		for _, r := range results {
			if r.failed {
				typeset = append(typeset, Typeset{Problem: oneLine(r.text)})
			} else {
				typeset = append(typeset, Typeset{HTML: r.text})
			}
		}
	}
	return typeset, nil
}

// oneLine tidies a message from Node. KaTeX underlines the place of a mistake
// with combining characters, which few terminals draw well.
func oneLine(message string) string {
	message = strings.TrimPrefix(message, "KaTeX parse error: ")
	return strings.Join(strings.Fields(strings.ReplaceAll(message, "\u0332", "")), " ")
}

// Chart draws a panel as inline SVG, the same bytes every time. Its ids begin
// with [IDPrefix], and it holds no style sheet.
func (p *Pool) Chart(ctx context.Context, panel vocabulary.Panel) (string, error) {
	k := sha256.Sum256(fmt.Appendf(nil, "chart %d %d %s", panel.Width, panel.Height, panel.Option))
	results, err := p.cache.get(ctx, []key{k}, func([]int) ([]result, error) {
		results, err := p.call(ctx, request{Chart: &chartRequest{panel.Width, panel.Height, panel.Option}}, 1)
		if err != nil {
			return nil, err
		}
		if results[0].failed {
			return nil, fmt.Errorf("ECharts cannot draw the chart: %s", oneLine(results[0].text))
		}
		results[0].text, err = inlineSVG(results[0].text)
		return results, err
	})
	if err != nil {
		return "", err
	}
	return results[0].text, nil
}

// call hands a request to a worker. One that fails is dropped, and the next
// call starts another.
func (p *Pool) call(ctx context.Context, r request, count int) ([]result, error) {
	line, err := json.Marshal(r)
	if err != nil {
		return nil, fmt.Errorf("cannot write a request for the Node worker: %w", err)
	}
	if err := p.slots.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer p.slots.Release(1)
	var results []result
	w, err := p.take()
	if err == nil {
		results, err = w.call(ctx, append(line, '\n'), count)
	}
	if err != nil {
		if p.life.Err() != nil {
			return nil, errClosed
		}
		return nil, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, w)
	return results, nil
}

// take prefers the worker that was used last, whose code is the best compiled.
func (p *Pool) take() (*worker, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if n := len(p.idle); n > 0 {
		w := p.idle[n-1]
		p.idle = p.idle[:n-1]
		return w, nil
	}
	return startWorker(p.life, p.packages, p.timeout)
}
