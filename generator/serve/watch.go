package serve

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"saltus/generator/source"
)

// settle is how long the files must lie still. One save is often several
// events: a write aside, a rename, a change of mode.
const settle = 12 * time.Millisecond

// A watcher watches folders and not files, so it outlives a save by rename.
type watcher struct {
	*fsnotify.Watcher
	dir     string
	folders []string
}

// cover watches every folder that there now is, and the site's own for new ones.
func (w watcher) cover() error {
	for _, folder := range w.folders {
		top := filepath.Join(w.dir, folder)
		// A folder that goes while it is walked has sent an event of its own.
		_ = fs.WalkDir(os.DirFS(top), ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.IsDir() {
				return nil
			} else if name != "." && source.Ignored(entry.Name()) {
				return fs.SkipDir
			}
			_ = w.Add(filepath.Join(top, name))
			return nil
		})
	}
	return w.Add(w.dir)
}

// next waits for a change, and returns the changed paths from the site's
// folder. It returns nil when ctx ends.
func (w watcher) next(ctx context.Context) (changed []string) {
	var still <-chan time.Time
	isNew := map[string]bool{}
	// An editor's scratch file, whatever its name, has come and gone by the end of a save.
	isScratch := func(name string) bool {
		_, err := os.Lstat(filepath.Join(w.dir, name))
		return isNew[name] && err != nil
	}
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-still:
			return slices.DeleteFunc(changed, isScratch)
		case err := <-w.Errors:
			if err != nil { // events were lost, so anything may have changed
				changed, still = append(changed, "."), time.After(settle)
			}
		case event := <-w.Events:
			name, _ := filepath.Rel(w.dir, event.Name)
			name = filepath.ToSlash(name)
			top, _, _ := strings.Cut(name, "/")
			if slices.Contains(w.folders, top) && !source.Ignored(filepath.Base(name)) && event.Op != fsnotify.Chmod {
				if _, seen := isNew[name]; !seen {
					isNew[name] = event.Has(fsnotify.Create)
				}
				changed, still = append(changed, name), time.After(settle)
			}
		}
	}
}
