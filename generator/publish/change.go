package publish

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// A publication changes the output folder in steps, each of which it can undo.
type publication struct {
	*Spool
	out  string
	root *os.Root
	lock *flock.Flock
	// asides counts the files in the folder aside.
	asides int
	// undoing has the inverse of each step taken.
	undoing []func() error
}

// rename is a variable so that a test can make any one step fail.
var rename = (*os.Root).Rename

func (p *publication) toUndo(inverse func() error) { p.undoing = append(p.undoing, inverse) }

// undo stops at a step that it cannot take back. The earlier ones are the list
// by which the next build mends the rest, and the copies of the user's files.
func (p *publication) undo() error {
	for _, inverse := range slices.Backward(p.undoing) {
		if err := inverse(); err != nil {
			return fmt.Errorf("and the old site could not be put back whole, so build again: %w", err)
		}
	}
	return nil
}

// open makes the folder if need be, and takes the lock on it.
func (p *publication) open(ctx context.Context) (err error) {
	for !p.holdsLock() {
		p.close()
		if err := p.makeFolder(p.out); err != nil {
			return failure("make", "the folder", err)
		}
		p.root, err = os.OpenRoot(p.out)
		if err != nil {
			return failure("open", "the folder", err)
		}
		info, absent := p.root.Lstat(lockName)
		if absent == nil && !info.Mode().IsRegular() {
			return fmt.Errorf("%s is not a plain file; remove it", filepath.Join(p.out, lockName))
		}
		p.lock = flock.New(filepath.Join(p.out, lockName), flock.SetPermissions(0o666))
		if _, err := p.lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
			return failure("write in", "the folder", err)
		}
		if absent != nil {
			// Windows cannot remove a file that is open, and an empty one does no harm.
			p.toUndo(func() error { _ = p.root.Remove(lockName); return nil })
		}
	}
	if err := cmp.Or(p.root.RemoveAll(asideName), p.root.Mkdir(asideName, 0o777)); err != nil {
		return failure("write in", "the folder", err)
	}
	p.toUndo(func() error { return p.root.RemoveAll(asideName) })
	return nil
}

// holdsLock is false if the build that we waited for failed, and took its lock file away.
func (p *publication) holdsLock() bool {
	if p.lock == nil || !p.lock.Locked() {
		return false
	}
	held, _ := p.lock.Stat()
	current, _ := os.Lstat(p.lock.Path())
	return os.SameFile(held, current)
}

// close cannot fail a build that is already published. The next clears what is left.
func (p *publication) close() {
	if p.holdsLock() {
		_ = p.root.RemoveAll(asideName)
	}
	if p.root != nil {
		_ = p.root.Close()
	}
	if p.lock != nil {
		_ = p.lock.Close()
	}
}

// makeFolder makes a folder that is not under the root, and those above it.
func (p *publication) makeFolder(dir string) error {
	dir = filepath.Clean(dir)
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || filepath.Dir(dir) == dir {
		return err
	}
	if err := p.makeFolder(filepath.Dir(dir)); err != nil {
		return err
	}
	// Another build may be making it too, and may have filled it by the time of an undo.
	p.toUndo(func() error { _ = os.Remove(dir); return nil })
	return os.MkdirAll(dir, 0o777)
}

func (p *publication) nextAside() string {
	p.asides++
	return path.Join(asideName, strconv.Itoa(p.asides))
}

func (p *publication) write(name string, content io.Reader) error {
	f, err := p.root.Create(name)
	if err != nil {
		return err
	}
	_, err = io.Copy(f, content)
	return cmp.Or(err, f.Close())
}

func (p *publication) moveAside(name string) error {
	aside := p.nextAside()
	if err := rename(p.root, name, aside); err != nil {
		return err
	}
	p.toUndo(func() error { return p.root.Rename(aside, name) })
	return nil
}

// remove removes a file, and the folders that this leaves empty.
func (p *publication) remove(name string) error {
	if err := p.moveAside(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		info, err := p.root.Lstat(dir)
		if err != nil || !info.IsDir() || p.root.Remove(dir) != nil {
			break
		}
		p.toUndo(func() error { return errors.Join(p.root.Mkdir(dir, 0o700), p.root.Chmod(dir, info.Mode())) })
	}
	return nil
}

// place renames a file that was written aside to name.
func (p *publication) place(staged, name string) error {
	if err := p.makeParents(name); err != nil {
		return err
	}
	inverse := func() error { return p.root.Remove(name) }
	if _, err := p.root.Lstat(name); err == nil {
		// A second name keeps the old file, with no moment at which a reader finds none.
		if aside := p.nextAside(); p.root.Link(name, aside) == nil {
			inverse = func() error { return p.root.Rename(aside, name) }
		} else if err := p.moveAside(name); err != nil {
			return err
		}
	}
	if err := rename(p.root, staged, name); err != nil {
		return err
	}
	p.toUndo(inverse)
	return nil
}

func (p *publication) makeParents(name string) error {
	dir := path.Dir(name)
	if info, err := p.root.Stat(dir); err == nil && info.IsDir() || dir == "." {
		return nil
	}
	if err := p.makeParents(dir); err != nil {
		return err
	}
	if err := p.root.Mkdir(dir, 0o777); err != nil {
		return err
	}
	p.toUndo(func() error { return p.root.Remove(dir) })
	return nil
}

// keep copies files to the same names under dir. It never replaces an earlier copy.
func (p *publication) keep(names []string, dir string) (kept []Kept, err error) {
	for _, name := range names {
		to := freePath(dir, name)
		err := p.makeFolder(filepath.Dir(to))
		if err == nil {
			err = p.copyOut(name, to)
		}
		if err != nil {
			return nil, failure("keep a copy of", name+", which no build wrote, in "+dir, err)
		}
		kept = append(kept, Kept{filepath.Join(p.out, filepath.FromSlash(name)), to})
	}
	return kept, nil
}

// freePath returns the path for a copy of name under dir. Where an earlier copy is
// in the way of the file or of a folder, that part is given a number.
func freePath(dir, name string) string {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		free := filepath.Join(dir, part)
		for n := 2; ; n++ {
			if info, err := os.Lstat(free); err != nil || info.IsDir() && i < len(parts)-1 {
				break
			}
			free = filepath.Join(dir, fmt.Sprintf("%s.%d", part, n))
		}
		dir = free
	}
	return dir
}

func (p *publication) copyOut(name, to string) error {
	p.toUndo(func() error { _ = os.Remove(to); return nil }) // It may not get to be made.
	if target, err := p.root.Readlink(name); err == nil {
		return os.Symlink(target, to)
	}
	from, err := p.root.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = from.Close() }()
	info, err := from.Stat()
	if err != nil {
		return err
	}
	f, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(f, from)
	return errors.Join(err, f.Close())
}
