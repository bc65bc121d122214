package main

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"cachetool/internal/dev/must"
)

// A sample is what one run took.
type sample struct {
	wall, cpu time.Duration
	peak      int64 // resident bytes, or 0 if the system does not say
}

type command struct {
	*exec.Cmd
	stdout, stderr tail
	expected       *regexp.Regexp
}

// A tail keeps the end of a stream. Linux counts our own peak memory into that of each process that we start,
// so this process holds nothing large, and leaves such work to tasks.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	const limit = 16 << 10
	if *t = append(*t, p...); len(*t) > limit {
		*t = append((*t)[:0], (*t)[len(*t)-limit:]...)
	}
	return len(p), nil
}

// command has an empty build cache of its own, unless it is given another.
func (b *bench) command(program string, args ...string) *command {
	c := &command{Cmd: exec.CommandContext(b.ctx, program, args...)}
	c.Stdout, c.Stderr, c.Env, c.WaitDelay = &c.stdout, &c.stderr, os.Environ(), time.Second
	return c.using(b.fresh())
}

func (b *bench) cachetool(args ...string) *command { return b.command(b.program, args...) }

func (b *bench) task(args ...string) *command { return b.command(b.self, args...) }

func (c *command) using(buildCache string) *command {
	return c.with("CACHETOOL_BUILD_CACHE=" + buildCache)
}

func (c *command) with(variables ...string) *command {
	c.Env = append(c.Env, variables...)
	return c
}

func (c *command) in(dir string) *command {
	c.Dir = dir
	return c
}

// saying demands output that shows the intended work was done.
func (c *command) saying(pattern string) *command {
	c.expected = regexp.MustCompile(pattern)
	return c
}

func (c *command) run() sample {
	start := time.Now()
	err := c.Run()
	wall := time.Since(start)
	if err != nil {
		failf("%s: %v\n%s%s", c, err, c.stdout, c.stderr)
	}
	if c.expected != nil && !c.expected.Match(c.stdout) {
		failf("%s did not say %q:\n%s", c, c.expected, c.stdout)
	}
	return c.sample(wall)
}

func (c *command) sample(wall time.Duration) sample {
	return sample{wall, c.ProcessState.UserTime() + c.ProcessState.SystemTime(), peakMemory(c.ProcessState)}
}

func (c *command) output() string {
	c.run()
	return string(c.stdout)
}

// runSelfTimed runs a command whose first word of output is the time that its work took.
func (c *command) runSelfTimed() sample {
	s := c.run()
	word, _, _ := bytes.Cut(bytes.TrimSpace(c.stdout), []byte(" "))
	s.wall = must.Get(time.ParseDuration(string(word)))
	return s
}

// serve starts a server on loopback. The sample that stop returns has the time until it listened.
func (b *bench) serve(args ...string) (address string, stop func() sample) {
	c := b.cachetool(append([]string{"serve", "--listen", "127.0.0.1:0"}, args...)...)
	c.Stdout = nil
	stdout := bufio.NewReader(must.Get(c.StdoutPipe()))
	start := time.Now()
	must.Do(c.Start())
	line, err := stdout.ReadString('\n')
	ready := time.Since(start)
	stop = func() sample {
		_ = c.Process.Kill() // it may have ended
		_ = c.Wait()         // which reports the kill
		return c.sample(ready)
	}
	if err != nil {
		stop()
		failf("%s: %s", c, c.stderr)
	}
	return strings.TrimSpace(line[strings.LastIndexByte(line, ' '):]), stop
}
