// Package kept is the store of results that outlive a run. A result is found by a
// hash of all that it was made from, the executable included, so none can be stale.
// Whatever goes wrong with the store only makes a result missing.
package kept

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"sync"

	diskcache "github.com/rogpeppe/go-internal/cache"
	"github.com/zeebo/blake3"

	"saltus/generator/internal/cache"
)

// A Key is a hash. It is BLAKE3, since each run hashes the whole executable and SHA-256 is slow.
type Key = [32]byte

// KeyOf returns the hash of some plain data, which must hold no pointer.
func KeyOf(parts ...any) Key {
	hash := blake3.New()
	for _, part := range parts {
		switch part := part.(type) {
		case string:
			_, _ = fmt.Fprintf(hash, "%d:%s", len(part), part) // a hash takes any write
		case []byte:
			_, _ = fmt.Fprintf(hash, "%d:%s", len(part), part)
		default:
			_, _ = fmt.Fprintf(hash, "%#v\n", part)
		}
	}
	return Key(hash.Sum(nil))
}

// memoryBytes bounds the results that a run also holds in memory.
const memoryBytes = 64 << 20

// A Store may be used from many goroutines and many processes. A nil Store keeps nothing.
type Store struct {
	// memory holds what this run has read, and what it could not read back, so that it works nothing out twice.
	memory *cache.Cache[Key, []byte]
	// disk gives nil if the folder cannot be used.
	disk  func() *folder
	fresh bool
}

type folder struct {
	*diskcache.Cache
	executable Key
}

// Open returns the store in dir, or one in memory alone if dir is "". A fresh one
// reads nothing that an earlier run has kept.
func Open(dir string, fresh bool) *Store {
	s := &Store{memory: cache.New[Key](memoryBytes, func(data []byte) int { return len(data) }), fresh: fresh}
	s.disk = sync.OnceValue(func() *folder {
		executable, err := hashOfExecutable()
		if dir == "" || err != nil || os.MkdirAll(dir, 0o777) != nil {
			return nil
		}
		entries, err := diskcache.Open(dir)
		if err != nil {
			return nil
		}
		return &folder{entries, executable}
	})
	return s
}

var hashOfExecutable = sync.OnceValues(func() (Key, error) {
	file, err := openExecutable()
	if err != nil {
		return Key{}, err
	}
	defer func() { _ = file.Close() }()
	hash := blake3.New()
	_, err = io.Copy(hash, file)
	return Key(hash.Sum(nil)), err
})

func openExecutable() (*os.File, error) {
	// On Linux this is the file that is running, even if another has taken its name.
	if file, err := os.Open("/proc/self/exe"); err == nil {
		return file, nil
	}
	path, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return os.Open(path)
}

// Prepare opens the folder, which takes a moment, so that it can be done beside other work.
func (s *Store) Prepare() { s.disk() }

// Trim removes what has not been used for five days. It looks at most once a day.
func (s *Store) Trim() {
	if disk := s.disk(); disk != nil {
		_ = disk.Trim() // what cannot be removed stays
	}
}

// Load reads the result with this key into the value that into points to, and reports whether there is one.
func (s *Store) Load(key Key, into any) bool {
	if s == nil {
		return false
	}
	data, ok := s.memory.Peek(key)
	if !ok && !s.fresh && s.disk() != nil {
		var err error
		data, _, err = s.disk().GetBytes(s.disk().id(key)) // which checks the hash of the data
		ok = err == nil
		if ok {
			s.memory.Put(key, data)
		}
	}
	// The index of the folder has no check of its own, so each entry begins with its key.
	data, isOurs := bytes.CutPrefix(data, key[:])
	return ok && isOurs && gob.NewDecoder(bytes.NewReader(data)).Decode(into) == nil
}

// Save keeps a result, which must be plain data with exported fields.
func (s *Store) Save(key Key, result any) {
	if s == nil {
		return
	}
	data := bytes.NewBuffer(key[:])
	if err := gob.NewEncoder(data).Encode(result); err != nil {
		return // it is too large
	}
	disk := s.disk()
	isOnDisk := disk != nil && disk.PutBytes(disk.id(key), data.Bytes()) == nil
	if !isOnDisk || s.fresh {
		s.memory.Put(key, data.Bytes())
	}
}

func (f *folder) id(key Key) diskcache.ActionID {
	return blake3.Sum256(append(f.executable[:], key[:]...))
}

// Get returns the result with this key, which create makes if it has not been kept. Errors are not kept.
func Get[T any](s *Store, key Key, create func() (T, error)) (T, error) {
	var result T
	if s.Load(key, &result) {
		return result, nil
	}
	result, err := create()
	if err == nil {
		s.Save(key, result)
	}
	return result, err
}
