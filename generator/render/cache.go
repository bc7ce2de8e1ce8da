package render

import (
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"saltus/generator/judge"
)

// A Cache keeps what one rendering made for the next, so that a preview redoes
// only what an edit has touched. A nil Cache keeps nothing.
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
