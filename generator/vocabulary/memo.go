package vocabulary

import (
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"go.starlark.net/starlark"
)

const (
	memoEntries = 1 << 14
	memoBytes   = 128 << 20
)

// A Memo keeps recent results in memory for the length of a run.
type Memo struct {
	mu      sync.Mutex
	entries *simplelru.LRU[string, *memoEntry]
	bytes   int
}

type memoEntry struct {
	once  sync.Once
	value any
	err   error
	bytes int
}

// NewMemo returns an empty Memo.
func NewMemo() *Memo {
	m := new(Memo)
	// NewLRU fails only for a size below one.
	m.entries, _ = simplelru.NewLRU(memoEntries, func(_ string, e *memoEntry) { m.bytes -= e.bytes })
	return m
}

// Once computes a result once for all the pages that ask with the same key.
// compute also returns the result's rough size in bytes. The result must be
// plain Go data that nobody changes afterwards. Errors are not kept.
func Once[T any](thread *starlark.Thread, key string, compute func() (T, int, error)) (T, error) {
	m := PageOf(thread).Memo
	e := m.entry(key)
	e.once.Do(func() {
		var bytes int
		e.value, bytes, e.err = compute()
		m.settle(key, e, bytes)
	})
	value, _ := e.value.(T)
	return value, e.err
}

func (m *Memo) entry(key string) *memoEntry {
	m.mu.Lock()
	defer m.mu.Unlock()
	e, ok := m.entries.Get(key)
	if !ok {
		e = new(memoEntry)
		m.entries.Add(key, e)
	}
	return e
}

// settle accounts for a finished entry, and drops the oldest to make room.
func (m *Memo) settle(key string, e *memoEntry, bytes int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if current, _ := m.entries.Peek(key); current != e {
		return
	}
	if e.err != nil {
		m.entries.Remove(key)
		return
	}
	e.bytes = bytes
	m.bytes += bytes
	for m.bytes > memoBytes {
		m.entries.RemoveOldest()
	}
}
