// Package publish is the last stage. It brings the output folder into line with
// a rendered site, and loses nothing on the way:
//
//   - Files that are unchanged are not touched.
//   - Changed files are all written aside first, and then renamed into place, so
//     a failed write leaves the old site and a kill leaves no half-written file.
//   - A file is removed only if the list that an earlier build kept names it, and
//     it still has the content that that build gave it.
//   - Nothing outside the folder is reached, whatever that list says.
package publish

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// What publishing keeps in the output folder for itself.
const (
	listName  = ".saltus-files"
	lockName  = ".saltus-lock"
	asideName = ".saltus-aside"
)

// Counts says what publishing did.
type Counts struct{ Written, Unchanged, Removed int }

// To publishes the spool in the folder out. It waits for any other build that
// is doing the same.
func (s *Spool) To(ctx context.Context, out string) (counts Counts, err error) {
	if err := os.MkdirAll(out, 0o777); err != nil {
		return counts, err
	}
	root, err := os.OpenRoot(out)
	if err != nil {
		return counts, err
	}
	defer func() { err = errors.Join(err, root.Close()) }()
	if info, err := root.Lstat(lockName); err == nil && !info.Mode().IsRegular() {
		return counts, fmt.Errorf("%s is not a plain file; remove it", filepath.Join(out, lockName))
	}
	lock := flock.New(filepath.Join(out, lockName), flock.SetPermissions(0o666))
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return counts, err
	}
	defer func() { err = errors.Join(err, root.RemoveAll(asideName), lock.Close()) }()
	if err := errors.Join(root.RemoveAll(asideName), root.Mkdir(asideName, 0o777)); err != nil {
		return counts, err
	}
	return (&publication{Spool: s, root: root}).run(ctx)
}

type publication struct {
	*Spool
	root *os.Root
}

// A listed file is one that a build wrote.
type listed struct{ name, digest string }

func (p *publication) run(ctx context.Context) (counts Counts, err error) {
	old := p.readList()
	var current, stale []listed
	goes := map[string]bool{}
	for _, file := range old {
		if _, stays := p.entries[file.name]; !stays && p.has(file) {
			stale = append(stale, file)
			goes[strings.ToLower(file.name)] = true
		}
	}
	var changed []string
	for _, name := range slices.Sorted(maps.Keys(p.entries)) {
		file := listed{name, p.entries[name].digest}
		current = append(current, file)
		// Where case does not count, A.html is about to be removed as a.html.
		if !goes[strings.ToLower(name)] && p.has(file) {
			continue
		}
		if err := errors.Join(ctx.Err(), p.writeAside(strconv.Itoa(len(changed)), p.open(name))); err != nil {
			return counts, err
		}
		changed = append(changed, name)
	}
	// Until the end, the list names the files of both builds, for the next to mend.
	if len(changed)+len(stale) > 0 {
		if err := p.writeList(slices.Concat(current, old)); err != nil {
			return counts, err
		}
	}
	for _, file := range stale {
		if err := p.remove(file.name); err != nil {
			return counts, err
		}
	}
	for i, name := range changed {
		if err := errors.Join(p.root.MkdirAll(path.Dir(name), 0o777), p.root.Rename(path.Join(asideName, strconv.Itoa(i)), name)); err != nil {
			return counts, err
		}
	}
	if len(changed) > 0 || !slices.Equal(old, current) {
		err = p.writeList(current)
	}
	return Counts{len(changed), len(current) - len(changed), len(stale)}, err
}

// has reports whether the folder has a plain file of this name and content.
func (p *publication) has(file listed) bool {
	if info, err := p.root.Lstat(file.name); err != nil || !info.Mode().IsRegular() {
		return false
	}
	f, err := p.root.Open(file.name)
	if err != nil {
		return false
	}
	defer func() { _ = f.Close() }()
	hash := sha256.New()
	_, err = io.Copy(hash, f)
	return err == nil && hex.EncodeToString(hash.Sum(nil)) == file.digest
}

func (p *publication) writeAside(name string, content io.Reader) error {
	f, err := p.root.Create(path.Join(asideName, name))
	if err != nil {
		return err
	}
	_, err = io.Copy(f, content)
	return errors.Join(err, f.Close())
}

// remove removes a file, and the folders that this leaves empty.
func (p *publication) remove(name string) error {
	if err := p.root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if info, err := p.root.Lstat(dir); err != nil || !info.IsDir() || p.root.Remove(dir) != nil {
			break
		}
	}
	return nil
}

// readList reads lines of a digest and a quoted name. What it cannot read names nothing.
func (p *publication) readList() (files []listed) {
	data, _ := p.root.ReadFile(listName)
	for line := range strings.Lines(string(data)) {
		digest, quoted, _ := strings.Cut(strings.TrimSpace(line), " ")
		if name, err := strconv.Unquote(quoted); err == nil && fs.ValidPath(name) && !slices.Contains(strings.Split(name, "/"), ".git") {
			files = append(files, listed{name, digest})
		}
	}
	return files
}

func (p *publication) writeList(files []listed) error {
	var b strings.Builder
	for _, file := range files {
		fmt.Fprintf(&b, "%s %q\n", file.digest, file.name)
	}
	if err := p.writeAside(listName, strings.NewReader(b.String())); err != nil {
		return err
	}
	return p.root.Rename(path.Join(asideName, listName), listName)
}
