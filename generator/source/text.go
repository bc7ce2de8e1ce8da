package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"

	"saltus/generator/problem"
)

// The sizes of the largest files that are read as text, in megabytes.
const (
	maxSourceMB = 2  // a page, a .star file or the settings
	maxDataMB   = 32 // a file given to read or bfile
)

// readText returns a UTF-8 file without its byte-order mark, and with Unix line
// ends. Its error is a [problem.Problem] if the file was there but unfit.
func (s *Site) readText(name string, maxMB int64) (string, error) {
	f, err := s.Content.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = f.Close() }()
	data, err := io.ReadAll(io.LimitReader(f, maxMB<<20+1))
	if err != nil {
		return "", err
	}
	if int64(len(data)) > maxMB<<20 {
		return "", problem.New(problem.Start(File(name)), "the file is larger than the limit of %d MB", maxMB)
	}
	text := strings.TrimPrefix(string(data), "\ufeff")
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	if at := firstBadByte(text); at >= 0 {
		before := text[:at]
		pos := problem.Position{
			File: File(name),
			Line: 1 + strings.Count(before, "\n"),
			Col:  1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]),
		}
		return "", problem.New(pos, "the file is not UTF-8 text (byte 0x%02X); save it as UTF-8", text[at])
	}
	return text, nil
}

func firstBadByte(text string) int {
	if utf8.ValidString(text) {
		return strings.IndexByte(text, 0)
	}
	for at, r := range text {
		if r == 0 || r == utf8.RuneError && !strings.HasPrefix(text[at:], "\ufffd") {
			return at
		}
	}
	return -1
}

// unreadable turns an error of readText into a problem.
func unreadable(name string, err error) problem.Problem {
	if p, ok := errors.AsType[problem.Problem](err); ok {
		return p
	}
	return problem.New(problem.Start(File(name)), "cannot read this: %v", cause(err))
}

// cause strips from err the operation and path, which messages give their own way.
func cause(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	return err
}

// Find resolves a path written in the file called from. It looks beside that
// file first and then at the top of content/, and never outside.
func (s *Site) Find(from, written string) (string, error) {
	inside := false
	for _, name := range []string{path.Join(path.Dir(from), written), path.Clean(written)} {
		if path.IsAbs(written) || !fs.ValidPath(name) {
			continue
		}
		inside = true
		if _, err := fs.Stat(s.Content, name); err == nil {
			return name, nil
		} else if !errors.Is(err, fs.ErrNotExist) {
			return "", fmt.Errorf("cannot read %q under %s/: %w", written, Dir, cause(err))
		}
	}
	if !inside {
		return "", fmt.Errorf("%q is outside %s/, and only files under %[2]s/ can be read", written, Dir)
	}
	var siblings []string
	entries, _ := fs.ReadDir(s.Content, path.Dir(path.Join(path.Dir(from), written))) // for a suggestion only
	for _, entry := range entries {
		siblings = append(siblings, path.Join(path.Dir(written), entry.Name()))
	}
	return "", fmt.Errorf("there is no file %q under %s/%s", written, Dir, problem.Suggest(written, siblings))
}

// Code returns the text of a Starlark file.
func (s *Site) Code(name string) (string, error) { return s.readText(name, maxSourceMB) }

// Data returns the text of a data file.
func (s *Site) Data(name string) (string, error) { return s.readText(name, maxDataMB) }
