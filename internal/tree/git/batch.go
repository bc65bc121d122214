package git

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"sync"
)

// A header starts each answer of git cat-file. It has no id or kind if the object was not found.
type header struct {
	id, kind string
	size     int // of the body; -1 if none follows
}

func parseHeader(line string) header {
	last := strings.LastIndexByte(line, ' ')
	size, err := strconv.Atoi(line[last+1:])
	if last < 0 || err != nil || size < 0 {
		return header{size: -1} // "<name> missing"
	}
	id, kind, found := strings.Cut(line[:last], " ")
	if !found {
		return header{size: size} // "dangling <size>" and the other answers for a bad link
	}
	return header{id, kind, size}
}

// A pool shares out git cat-file processes, which it starts as they are needed.
type pool struct {
	ctx       context.Context
	stop      context.CancelFunc
	semaphore chan struct{}
	mu        sync.Mutex
	idle      []*batch
}

// maxProcesses keeps down the memory of git's caches, which each process has for itself.
const maxProcesses = 4

func newPool(ctx context.Context) *pool {
	ctx, stop := context.WithCancel(ctx)
	return &pool{ctx: ctx, stop: stop, semaphore: make(chan struct{}, min(runtime.GOMAXPROCS(0), maxProcesses))}
}

// A receiver is given the header of the i-th object, and returns where its body goes: nil to skip it.
type receiver func(i int, h header) ([]byte, error)

// fetch asks for all the named objects at once, and hands the answers to receive in order.
func (p *pool) fetch(names []string, receive receiver) error {
	if len(names) == 0 {
		return nil
	}
	p.semaphore <- struct{}{}
	defer func() { <-p.semaphore }()
	b, err := p.take()
	if err != nil {
		return err
	}
	receiveErr, err := b.exchange(names, receive)
	if receiveErr != nil || err != nil {
		b.end() // cheaper than reading the answers that are still to come
		if receiveErr != nil {
			return receiveErr
		}
		return explain(p.ctx, err, b.stderr.String())
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, b)
	return nil
}

func (p *pool) take() (*batch, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := p.ctx.Err(); err != nil { // an idle process may answer once more before it is killed
		return nil, err
	} else if last := len(p.idle) - 1; last >= 0 {
		b := p.idle[last]
		p.idle = p.idle[:last]
		return b, nil
	}
	b, err := startBatch(p.ctx)
	if err != nil {
		return nil, explain(p.ctx, err, "")
	}
	return b, nil
}

// close ends every process, and waits for them.
func (p *pool) close() {
	p.stop()
	for range cap(p.semaphore) {
		p.semaphore <- struct{}{}
	}
	for _, b := range p.idle {
		b.end()
	}
	p.idle = nil
	for range cap(p.semaphore) {
		<-p.semaphore
	}
}

// A batch is one running git cat-file.
type batch struct {
	cmd      *exec.Cmd
	requests io.WriteCloser
	pipe     io.Closer
	answers  *bufio.Reader
	stderr   bytes.Buffer
}

func startBatch(ctx context.Context) (*batch, error) {
	b := &batch{cmd: command(ctx, "", "cat-file", "--batch")}
	b.cmd.Stderr = &b.stderr
	var err error
	if b.requests, err = b.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	answers, err := b.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	b.pipe, b.answers = answers, bufio.NewReaderSize(answers, 64<<10)
	return b, b.cmd.Start()
}

// exchange tells the receiver's own error from a failure of git.
func (b *batch) exchange(names []string, receive receiver) (receiveErr, err error) {
	// Git stops reading while its answers wait, so writing cannot come first. If it fails, reading does too.
	go func() { _, _ = io.WriteString(b.requests, strings.Join(names, "\n")+"\n") }()
	for i := range names {
		line, err := b.answers.ReadString('\n')
		if err != nil {
			return nil, err
		}
		h := parseHeader(line[:len(line)-1])
		body, receiveErr := receive(i, h)
		if receiveErr != nil {
			return receiveErr, nil
		}
		if _, err := io.ReadFull(b.answers, body); err != nil {
			return nil, err
		}
		if _, err := b.answers.Discard(h.size + 1 - len(body)); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// end closes both pipes, which also ends the real git where a launcher stands in front of it, as on Windows.
func (b *batch) end() {
	_ = b.requests.Close()
	_ = b.pipe.Close()
	_ = b.cmd.Wait()
}
