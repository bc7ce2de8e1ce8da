package serve

import (
	"io/fs"
	"sync"
)

// Files is a rendered site held in memory. Only what is in it can be served.
type Files struct {
	readers sync.Map // of func() ([]byte, error), by name
}

// Write adds a file.
func (f *Files) Write(name string, data []byte) error {
	f.readers.Store(name, func() ([]byte, error) { return data, nil })
	return nil
}

// Copy adds a file that is read only when it is asked for.
func (f *Files) Copy(name string, from fs.FS, path string) error {
	f.readers.Store(name, func() ([]byte, error) { return fs.ReadFile(from, path) })
	return nil
}

func (f *Files) read(name string) (_ []byte, ok bool) {
	reader, ok := f.readers.Load(name)
	if !ok {
		return nil, false
	}
	data, err := reader.(func() ([]byte, error))()
	return data, err == nil
}
