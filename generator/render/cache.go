package render

import (
	"context"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"saltus/generator/judge"
	"saltus/generator/typeset"
	"saltus/generator/vocabulary"
)

// A Cache keeps what one rendering made for the next, so that a preview redoes
// only what an edit has touched, and what was drawn ahead. A nil Cache keeps nothing.
type Cache struct {
	// articles holds the latest of each page, by its name.
	articles sync.Map
	// pieces holds drawn charts and coloured code.
	pieces *lru.Cache[any, any]
}

// NewCache returns an empty cache.
func NewCache() *Cache {
	pieces, _ := lru.New[any, any](512) // fails only for a size below one
	return &Cache{pieces: pieces}
}

// cachedPiece returns what create gives for key.
func cachedPiece[T any](c *Cache, key any, create func() (T, error)) (T, error) {
	if c == nil {
		return create()
	}
	if piece, ok := c.pieces.Get(key); ok {
		return piece.(T), nil
	}
	piece, err := create()
	if err == nil {
		c.pieces.Add(key, piece)
	}
	return piece, err
}

func (c *Cache) draw(figure vocabulary.Figure, width int) ([]vocabulary.Panel, error) {
	type key struct {
		figure vocabulary.Figure
		width  int
	}
	return cachedPiece(c, key{figure, width}, func() ([]vocabulary.Panel, error) { return figure.Draw(width) })
}

// DrawAhead draws the charts of a page, for a rendering to find in c and in the
// pool. It gives up at an error, which that rendering will meet again.
func (c *Cache) DrawAhead(ctx context.Context, pool *typeset.Pool, page *judge.Page) {
	for _, v := range page.Verdicts {
		for i := 0; v.Figure != nil && i < len(columnWidths); i++ {
			panels, _ := c.draw(v.Figure, columnWidths[i].width)
			for _, panel := range panels {
				if _, err := pool.Chart(ctx, panel); err != nil {
					return
				}
			}
		}
	}
}

// An articleKey is all that an article depends on.
type articleKey struct {
	page    *judge.Page
	context string
}

func (c *Cache) article(key articleKey, create func() (*article, error)) (*article, error) {
	type entry struct {
		key articleKey
		*article
	}
	if c == nil {
		return create()
	}
	if e, ok := c.articles.Load(key.page.Page.Name); ok && e.(entry).key == key {
		return e.(entry).article, nil
	}
	a, err := create()
	if err == nil {
		c.articles.Store(key.page.Page.Name, entry{key, a})
	}
	return a, err
}
