package typeset

import (
	"context"
	"crypto/sha256"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

const (
	cacheBytes   = 48 << 20
	cacheEntries = 1 << 16
)

type key = [sha256.Size]byte

// A cache keeps recent results, and lets callers that want the same thing at
// the same time share one rendering of it.
type cache struct {
	mu       sync.Mutex
	finished *simplelru.LRU[key, result]
	bytes    int
	limit    int
	pending  map[key]*promise
}

// A promise is a result that some caller is rendering.
type promise struct {
	done   chan struct{}
	result result
	kept   bool
}

func newCache(limit int) *cache {
	c := &cache{limit: limit, pending: map[key]*promise{}}
	// NewLRU fails only for a size below one.
	c.finished, _ = simplelru.NewLRU(cacheEntries, func(_ key, r result) { c.bytes -= len(r.text) })
	return c
}

// get returns a result for each key. render is given the indexes of the keys
// that nobody else has rendered or is rendering. Errors are not kept.
func (c *cache) get(ctx context.Context, keys []key, render func(missing []int) ([]result, error)) ([]result, error) {
	results := make([]result, len(keys))
	wanted := make([]int, len(keys))
	for i := range wanted {
		wanted[i] = i
	}
	// Another caller's failure may be only its own cancellation, so what it
	// promised and did not deliver is asked for again.
	for len(wanted) > 0 {
		missing, promises := c.claim(keys, wanted, results)
		// Rendering before waiting means that no two callers wait for each other.
		if len(missing) > 0 {
			rendered, err := render(missing)
			c.settle(keys, missing, rendered, err)
			if err != nil {
				return nil, err
			}
		}
		wanted = nil
		for i, p := range promises {
			if p == nil {
				continue
			}
			select {
			case <-ctx.Done():
				return nil, ctx.Err()
			case <-p.done:
			}
			if results[i] = p.result; !p.kept {
				wanted = append(wanted, i)
			}
		}
	}
	return results, nil
}

// claim fills in the results that are known. It returns a promise for each of
// the others, and the indexes of those that the caller must now keep.
func (c *cache) claim(keys []key, wanted []int, results []result) (missing []int, promises []*promise) {
	c.mu.Lock()
	defer c.mu.Unlock()
	promises = make([]*promise, len(keys))
	for _, i := range wanted {
		if r, ok := c.finished.Get(keys[i]); ok {
			results[i] = r
			continue
		}
		if c.pending[keys[i]] == nil {
			c.pending[keys[i]] = &promise{done: make(chan struct{})}
			missing = append(missing, i)
		}
		promises[i] = c.pending[keys[i]]
	}
	return missing, promises
}

func (c *cache) settle(keys []key, missing []int, rendered []result, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for n, i := range missing {
		p := c.pending[keys[i]]
		delete(c.pending, keys[i])
		if err == nil {
			p.result, p.kept = rendered[n], true
			c.finished.Add(keys[i], p.result)
			c.bytes += len(p.result.text)
		}
		close(p.done)
	}
	for c.bytes > c.limit {
		c.finished.RemoveOldest()
	}
}
