// Package publish is the last stage. It brings the output folder into line with
// a rendered site, and loses nothing on the way:
//
//   - Files that are unchanged are not touched.
//   - Every destination is checked, and every changed file written aside, before
//     any is renamed into place. If a step fails even so, the others are undone.
//     A kill leaves no half-written file.
//   - A file is removed only if the list that an earlier build kept names it, and
//     it still has the content that that build gave it. Any other file that is in
//     the way is copied out of the folder first.
//   - Nothing outside the folder is reached, whatever that list says.
package publish

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"saltus/generator/parallel"
)

// What publishing keeps in the output folder for itself.
const (
	listName  = ".saltus-files"
	lockName  = ".saltus-lock"
	asideName = ".saltus-aside"
)

// KeptDir is the usual name of the folder for copies of replaced files.
const KeptDir = ".saltus-kept"

// Counts says what publishing did.
type Counts struct{ Written, Unchanged, Removed int }

// A Kept is a file that no build wrote and that the site has replaced: the path
// at which it was, and the path of its copy.
type Kept struct{ File, Copy string }

// To is [Spool.Publish] with the copies kept in [KeptDir] beside out.
func (s *Spool) To(ctx context.Context, out string) (Counts, error) {
	counts, _, err := s.Publish(ctx, out, filepath.Join(out, "..", KeptDir))
	return counts, err
}

// Publish publishes the spool in the folder out, and waits for any other build
// that is doing the same. Copies of the files that it replaces without having
// written them go to the folder keep. If it fails, both are as they were.
func (s *Spool) Publish(ctx context.Context, out, keep string) (counts Counts, kept []Kept, err error) {
	p := &publication{Spool: s, out: out}
	defer func() {
		if err != nil {
			counts, kept, err = Counts{}, nil, errors.Join(err, p.undo())
		}
		p.close()
	}()
	if err := p.open(ctx); err != nil {
		return counts, nil, err
	}
	plan := p.plan()
	if err := p.check(plan); err != nil {
		return counts, nil, err
	}
	staged, err := p.stage(ctx, plan.changed)
	if err != nil {
		return counts, nil, err
	}
	kept, err = p.keep(plan.foreign, keep)
	if err != nil {
		return counts, nil, err
	}
	return Counts{
		len(plan.changed), len(plan.current) - len(plan.changed), len(plan.stale),
	}, kept, p.commit(plan, staged)
}

// stage writes files of the spool aside, and returns their names there.
func (p *publication) stage(ctx context.Context, names []string) ([]string, error) {
	staged, faults := make([]string, len(names)), make([]error, len(names))
	for i := range staged {
		staged[i] = p.nextAside()
	}
	err := parallel.Each(ctx, len(names), func(i int) {
		if err := p.write(staged[i], p.Spool.open(names[i])); err != nil {
			faults[i] = failure("write", names[i], err)
		}
	}, func(int) {})
	return staged, cmp.Or(err, cmp.Or(faults...))
}

// A listed file is one that a build wrote.
type listed struct{ name, digest string }

// A plan is what has to be done to the folder.
type plan struct {
	old, current []listed
	// stale files go, and changed ones are written. The foreign ones among those
	// replace something that no build left there.
	stale, changed, foreign []string
	// goes holds the stale names in lower case.
	goes map[string]bool
}

func (p *publication) plan() plan {
	plan := plan{old: p.readList(), goes: map[string]bool{}}
	written := map[listed]bool{}
	for _, file := range plan.old {
		if _, stays := p.entries[file.name]; !stays && !written[file] && p.digest(file.name) == file.digest {
			plan.stale = append(plan.stale, file.name)
			plan.goes[strings.ToLower(file.name)] = true
		}
		written[file] = true
	}
	for _, name := range slices.Sorted(maps.Keys(p.entries)) {
		file, there := listed{name, p.entries[name].digest}, listed{name, p.digest(name)}
		plan.current = append(plan.current, file)
		// Where case does not count, A.html is about to be removed as a.html.
		if there == file && !plan.goes[strings.ToLower(name)] {
			continue
		}
		plan.changed = append(plan.changed, name)
		if info, err := p.root.Lstat(name); err == nil && !info.IsDir() &&
			there != file && !written[there] && !p.isStale(plan, name, info) {
			plan.foreign = append(plan.foreign, name)
		}
	}
	return plan
}

// isStale reports whether the file at name is to be removed, perhaps under another case.
func (p *publication) isStale(plan plan, name string, info fs.FileInfo) bool {
	return plan.goes[strings.ToLower(name)] && slices.ContainsFunc(plan.stale, func(stale string) bool {
		if !strings.EqualFold(stale, name) {
			return false
		}
		other, err := p.root.Lstat(stale)
		return err == nil && os.SameFile(info, other)
	})
}

// commit carries out the plan. staged has the file written aside for each changed name.
func (p *publication) commit(plan plan, staged []string) error {
	// Until the end, the list names the files of both builds, for the next to mend after a kill.
	if len(plan.changed)+len(plan.stale) > 0 {
		if err := p.writeList(slices.Concat(plan.current, plan.old)); err != nil {
			return err
		}
	}
	for _, name := range plan.stale {
		if err := p.remove(name); err != nil {
			return failure("remove", name, err)
		}
	}
	for i, name := range plan.changed {
		if err := p.place(staged[i], name); err != nil {
			return failure("write", name, err)
		}
	}
	if len(plan.changed) > 0 || !slices.Equal(plan.old, plan.current) {
		return p.writeList(plan.current)
	}
	return nil
}

// failure says what could not be done, without the system call and the paths aside.
func failure(verb, name string, err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return fmt.Errorf("cannot %s %s: %w", verb, name, err)
}

// digest returns that of the plain file at name, or else text that is no digest.
func (p *publication) digest(name string) string {
	const none = " "
	if info, err := p.root.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return none
	}
	f, err := p.root.Open(name)
	if err != nil {
		return none
	}
	defer func() { _ = f.Close() }()
	hash := sha256.New()
	_, err = io.Copy(hash, f)
	if err != nil {
		return none
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// readList reads lines of a digest and a quoted name. What it cannot read names nothing.
func (p *publication) readList() (files []listed) {
	data, _ := p.root.ReadFile(listName)
	for line := range strings.Lines(string(data)) {
		digest, quoted, _ := strings.Cut(strings.TrimSpace(line), " ")
		if name, err := strconv.Unquote(quoted); err == nil && fs.ValidPath(name) &&
			!slices.Contains(strings.Split(name, "/"), ".git") {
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
	staged := p.nextAside()
	err := p.write(staged, strings.NewReader(b.String()))
	if err == nil {
		err = p.place(staged, listName)
	}
	if err != nil {
		return failure("write", listName, err)
	}
	return nil
}
