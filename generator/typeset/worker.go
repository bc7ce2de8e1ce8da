package typeset

import (
	"bufio"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"time"
)

//go:embed worker.js
var workerScript string

// nodeFlags bound a worker's heap, which Node would otherwise size by the
// machine's memory and let grow before collecting it. There is a worker for each
// core, so V8's own helper threads would only compete with them.
var nodeFlags = []string{
	"--max-old-space-size=384", "--min-semi-space-size=16", "--max-semi-space-size=16", "--single-threaded",
}

// A request asks for a batch of formulas or for one chart.
type request struct {
	Macros   map[string]string `json:"macros,omitempty"`
	Formulas []Formula         `json:"formulas,omitempty"`
	Chart    *chartRequest     `json:"chart,omitempty"`
}

type chartRequest struct {
	Width  int             `json:"width"`
	Height int             `json:"height"`
	Option json.RawMessage `json:"option"`
}

// A result is markup or, if failed is set, the reason why there is none.
type result struct {
	text   string
	failed bool
	macro  string
}

// A breakdown is the error of a worker that died or hung.
type breakdown struct{ error }

// A worker is one Node process running worker.js. It serves one call at a time,
// and is of no more use once a call has failed.
type worker struct {
	cmd    *exec.Cmd
	input  io.WriteCloser
	output *bufio.Reader
	stderr head
	kill   context.CancelFunc
	// asked says that the last request was sent whole.
	asked bool
}

// startWorker starts a process that is killed, at the latest, when ctx ends.
func startWorker(ctx context.Context, p *Packages) (_ *worker, err error) {
	ctx, kill := context.WithCancel(ctx)
	defer func() {
		if err != nil {
			kill()
			err = fmt.Errorf("cannot start the Node worker: %w", err)
		}
	}()
	args := append([]string{"--eval", workerScript}, nodeFlags...)
	w := &worker{cmd: exec.CommandContext(ctx, p.node, append(args, p.Dir())...), kill: kill}
	// A worker opens no connection, and reading these certificates can triple the time that Node takes to start.
	w.cmd.Env = append(os.Environ(), "NODE_EXTRA_CA_CERTS=")
	w.cmd.Stderr = &w.stderr
	w.cmd.WaitDelay = time.Second
	w.input, err = w.cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := w.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	w.output = bufio.NewReaderSize(output, 1<<16)
	// If node is a version manager's wrapper, the real process outlives the
	// kill and holds the pipes open, so a call would wait on them for ever.
	context.AfterFunc(ctx, func() {
		_ = w.input.Close()
		_ = output.Close()
	})
	return w, w.cmd.Start()
}

// call sends one line of JSON and returns the count results that answer it.
func (w *worker) call(ctx context.Context, line []byte, count int, timeout time.Duration) ([]result, error) {
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	disarm := context.AfterFunc(limited, w.kill)
	results, err := w.exchange(line, count)
	if disarm() && err == nil {
		return results, nil
	}
	cause := limited.Err()
	exit := w.stop()
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case cause != nil:
		return nil, breakdown{fmt.Errorf("the Node worker gave no answer in %v", timeout)}
	case errors.Is(err, errGarbled):
		return nil, err
	}
	return nil, breakdown{fmt.Errorf("the Node worker died: %s", w.lastWords(exit))}
}

var errGarbled = errors.New("the Node worker's answer is garbled; does NODE_OPTIONS load a script that prints?")

func (w *worker) exchange(line []byte, count int) ([]result, error) {
	_, err := w.input.Write(line)
	w.asked = err == nil
	if err != nil {
		return nil, err
	}
	line, err = w.output.ReadBytes('\n')
	if err != nil {
		return nil, err
	}
	var header []struct {
		Size   uint32
		Failed bool
		Macro  string
	}
	if json.Unmarshal(line, &header) != nil || len(header) != count {
		return nil, errGarbled
	}
	results := make([]result, count)
	var text []byte
	for i, h := range header {
		text = append(text[:0], make([]byte, h.Size)...)
		if _, err := io.ReadFull(w.output, text); err != nil {
			return nil, err
		}
		results[i] = result{string(text), h.Failed, h.Macro}
	}
	return results, nil
}

// stop ends the process and returns how it ended.
func (w *worker) stop() string {
	w.kill()
	_ = w.cmd.Wait() // ProcessState says the same, and says it for a clean exit too.
	return w.cmd.ProcessState.String()
}

var errorLine = regexp.MustCompile(`(?m)^(\w*Error\b|FATAL ERROR|# Fatal|\S*node(\.exe)?: ).*`)

// lastWords picks the cause out of Node's report, which is mostly a stack.
func (w *worker) lastWords(exit string) string {
	if strings.Contains(string(w.stderr), "out of memory") {
		return "it ran out of memory"
	} else if line := errorLine.FindString(string(w.stderr)); line != "" {
		return strings.TrimSpace(line)
	}
	return exit
}

// A head keeps the beginning of what is written to it.
type head []byte

func (h *head) Write(text []byte) (int, error) {
	const limit = 16 << 10
	*h = append(*h, text[:min(len(text), limit-len(*h))]...)
	return len(text), nil
}
