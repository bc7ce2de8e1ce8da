// Package serve previews a site on loopback. It rebuilds in memory when the
// source changes, and has the browser reload.
package serve

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"mime"
	"net"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"
	"golang.org/x/text/unicode/norm"

	"saltus/generator/links"
	"saltus/generator/source"
)

// Listen listens on loopback. With no port it takes 8000 if that is free.
func Listen(port *int) (net.Listener, error) {
	if port != nil {
		return net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(*port))
	}
	if listener, err := Listen(new(8000)); err == nil {
		return listener, nil
	}
	return Listen(new(0))
}

// A Server serves the latest good build of a site.
type Server struct {
	// Folders are the folders of Dir that are watched.
	Dir     string
	Folders []string
	// Build returns the site, or else the text of its failure. changed lists the
	// slash-separated paths in Dir that have changed since it was last called.
	Build func(changed []string) (files *Files, failure string)
	// Ready is called once, when the first build is done.
	Ready func()

	state atomic.Pointer[state]
}

// A state is what is served after one build.
type state struct {
	id    string
	files *Files // of the last good build
	// edition changes with any file but a page: a stylesheet or an image, say.
	edition  string
	failure  string
	replaced chan struct{}
}

// Serve serves until ctx ends.
func (s *Server) Serve(ctx context.Context, listener net.Listener) (err error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return errors.Join(err, listener.Close())
	}
	server := &http.Server{Handler: s, ReadHeaderTimeout: 10 * time.Second}
	defer func() { err = errors.Join(err, events.Close(), server.Close()) }()
	w := watcher{events, s.Dir, s.Folders}
	edition := ""
	for changed := []string{}; changed != nil; changed = w.next(ctx) {
		if err := w.cover(); err != nil {
			return fmt.Errorf("cannot watch %s: %w", s.Dir, err)
		}
		next := &state{id: strconv.FormatInt(time.Now().UnixNano(), 36), replaced: make(chan struct{})}
		next.files, next.failure = s.Build(changed)
		if edition == "" || slices.ContainsFunc(changed, func(name string) bool { return !source.IsPage(name) }) {
			edition = next.id
		}
		old := s.state.Load()
		if next.edition = edition; next.files == nil && old != nil {
			next.files, next.edition = old.files, old.edition
		}
		if s.state.Store(next); old != nil {
			close(old.replaced)
			continue
		}
		go func() { _ = server.Serve(listener) }() // until Close
		s.Ready()
	}
	return nil
}

const (
	eventsPath = "/.saltus/events"
	scriptPath = "/.saltus/reload.js"
)

var (
	//go:embed reload.js
	reloadScript []byte
	//go:embed overlay.html
	overlayText string
	overlay     = template.Must(template.New("").Parse(overlayText))
)

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// A page elsewhere could point a name of its own at this address to read drafts.
	if host, _, _ := strings.Cut(r.Host, ":"); host != "127.0.0.1" && host != "localhost" {
		http.Error(w, "the preview answers only as localhost or 127.0.0.1", http.StatusForbidden)
		return
	}
	w.Header().Set("Cache-Control", "no-cache")
	switch now := s.state.Load(); r.URL.Path {
	case eventsPath:
		now.announceEnd(w, r)
	case scriptPath:
		http.ServeContent(w, r, scriptPath, time.Time{}, bytes.NewReader(reloadScript))
	default:
		now.serveFile(w, r)
	}
}

// announceEnd sends one event when the build that the page came from is replaced.
func (s *state) announceEnd(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	if err := http.NewResponseController(w).Flush(); err == nil && r.URL.Query().Get("build") == s.id {
		select {
		case <-s.replaced:
		case <-r.Context().Done():
			return
		}
	}
	_, _ = fmt.Fprint(w, "data: reload\n\n")
}

// blankPage stands in until there has been a good build.
const blankPage = `<!doctype html><html lang="en"><meta charset="utf-8"><title>saltus</title><link rel="icon" href="data:,">`

func (s *state) serveFile(w http.ResponseWriter, r *http.Request) {
	name := norm.NFC.String(strings.TrimPrefix(r.URL.Path, "/"))
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	data, found := []byte(blankPage), path.Ext(name) == ".html"
	status := http.StatusOK
	if s.files != nil {
		data, found = s.files.read(name)
		if _, isFolder := s.files.read(name + "/index.html"); !found && isFolder {
			http.Redirect(w, r, "/"+links.Relative("", name)+"/", http.StatusFound)
			return
		} else if !found {
			data, _ = s.files.read("404.html")
		}
	}
	if !found {
		name, status = "404.html", http.StatusNotFound
	}
	if path.Ext(name) != ".html" {
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
		return
	}
	w.Header().Set("Content-Type", mime.TypeByExtension(".html"))
	w.WriteHeader(status)
	// A reader who has gone needs no answer. Browsers take what follows </html> as part of the body.
	_, _ = w.Write(data)
	_ = overlay.Execute(w, map[string]string{
		"Script": scriptPath, "Events": eventsPath + "?build=" + s.id, "Edition": s.edition, "Failure": s.failure,
	})
}
