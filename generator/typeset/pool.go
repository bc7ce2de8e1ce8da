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

	"saltus/generator/internal/cache"
	"saltus/generator/vocabulary"
)

const (
	// answerTimeout is hundreds of times what the slowest real request takes.
	answerTimeout = time.Minute
	// batchLimit keeps a page with very many formulas within the timeout, and
	// within the worker's memory.
	batchLimit = 256
	// cacheBytes is enough for the formulas that pages share. The rest are kept a page at a time, on disk.
	cacheBytes = 16 << 20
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
	// Macro names the macro that the Problem lies in, if the formula has none of its own.
	Macro string
}

// A Pool renders in Node processes, which it starts only as they are needed.
// Its methods may be called from any number of goroutines.
type Pool struct {
	packages *Packages
	// timeout gives the time that a request may take.
	timeout func(request) time.Duration
	cache   *cache.Cache[key, result]

	life  context.Context
	end   context.CancelFunc
	size  int64
	slots *semaphore.Weighted

	mu   sync.Mutex
	idle []*worker
}

type key = [sha256.Size]byte

// NewPool returns a pool of at most workers processes. The caller must close it.
func (p *Packages) NewPool(workers int) *Pool {
	life, end := context.WithCancel(context.Background())
	size := int64(max(workers, 1))
	return &Pool{
		packages: p, timeout: func(request) time.Duration { return answerTimeout },
		cache: cache.New[key](cacheBytes, func(r result) int {
			return len(r.text)
		}),
		life: life, end: end, size: size, slots: semaphore.NewWeighted(size),
	}
}

// Start starts the first process and waits for it to answer. Its error wraps
// [ErrUnavailable]. Without Start, a Node that cannot work fails the first call.
func (p *Pool) Start(ctx context.Context) error {
	if _, err := p.call(ctx, request{}, 0); err != nil {
		return unavailable(ctx, err)
	}
	return nil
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
		results, err := p.cache.GetAll(ctx, keys, func(missing []int) ([]result, error) {
			r := request{Macros: macros}
			for _, i := range missing {
				r.Formulas = append(r.Formulas, part[i])
			}
			results, err := p.call(ctx, r, len(missing))
			if _, overcome := errors.AsType[breakdown](err); overcome {
				return p.singly(ctx, r)
			}
			return results, err
		})
		if err != nil {
			return nil, err
		}
		for _, r := range results {
			if r.failed {
				typeset = append(typeset, Typeset{Problem: oneLine(r.text), Macro: r.macro})
			} else {
				typeset = append(typeset, Typeset{HTML: r.text})
			}
		}
	}
	return typeset, nil
}

// singly goes through a batch that a worker did not survive, to find the formula
// that was too much for it.
func (p *Pool) singly(ctx context.Context, r request) (results []result, _ error) {
	for i := range r.Formulas {
		// If a worker fails at nothing too, no formula is to blame.
		if _, err := p.call(ctx, request{}, 0); err != nil {
			return nil, err
		}
		one, err := p.call(ctx, request{Macros: r.Macros, Formulas: r.Formulas[i : i+1]}, 1)
		if _, overcome := errors.AsType[breakdown](err); overcome {
			one = []result{{text: fmt.Sprintf("this formula is too much to typeset (%v)", err), failed: true}}
		} else if err != nil {
			return nil, err
		}
		results = append(results, one...)
	}
	return results, nil
}

// oneLine tidies a message from Node. KaTeX underlines the place of a mistake
// with combining characters, which few terminals draw well.
func oneLine(message string) string {
	message = strings.TrimPrefix(message, "KaTeX parse error: ")
	message = strings.Replace(message, "infinite loop or need to increase maxExpand setting",
		"a macro may be defined by itself", 1)
	return strings.Join(strings.Fields(strings.ReplaceAll(message, "\u0332", "")), " ")
}

// Chart draws a panel as inline SVG, the same bytes every time. Its ids begin
// with [IDPrefix], and it holds no style sheet.
func (p *Pool) Chart(ctx context.Context, panel vocabulary.Panel) (string, error) {
	k := sha256.Sum256(fmt.Appendf(nil, "chart %d %d %s", panel.Width, panel.Height, panel.Option))
	drawn, err := p.cache.Get(ctx, k, func() (result, error) {
		results, err := p.call(ctx, request{Chart: &chartRequest{panel.Width, panel.Height, panel.Option}}, 1)
		if err != nil {
			return result{}, err
		} else if results[0].failed {
			return result{}, fmt.Errorf("ECharts cannot draw the chart: %s", oneLine(results[0].text))
		}
		svg, err := inlineSVG(results[0].text)
		return result{text: svg}, err
	})
	return drawn.text, err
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
	var w *worker
	// A worker may have died while it was idle, which is no fault of this request.
	for again := true; again; {
		var used bool
		w, used, err = p.take()
		if err == nil {
			results, err = w.call(ctx, append(line, '\n'), count, p.timeout(r))
		}
		again = used && err != nil && !w.asked && ctx.Err() == nil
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
func (p *Pool) take() (w *worker, used bool, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if n := len(p.idle); n > 0 {
		w, p.idle = p.idle[n-1], p.idle[:n-1]
		return w, true, nil
	}
	w, err = startWorker(p.life, p.packages)
	return w, false, err
}
