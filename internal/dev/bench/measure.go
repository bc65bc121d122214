package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"cachetool/internal/dev/must"
)

// A job is something to time.
type job struct {
	name string
	// prepare does what is not timed, and returns what is.
	prepare func() (run func() sample)
	once    bool // too slow to repeat
	samples []sample
	failed  bool
}

// timing makes a job of a command, which is built anew for each run.
func timing(name string, build func() *command) *job {
	return &job{name: name, prepare: func() func() sample { return build().run }}
}

// typical returns the median times and the highest peak.
func (j *job) typical() sample {
	median := func(of func(sample) time.Duration) time.Duration {
		sorted := slices.SortedFunc(slices.Values(j.samples), func(a, b sample) int { return cmp.Compare(of(a), of(b)) })
		return (of(sorted[(len(sorted)-1)/2]) + of(sorted[len(sorted)/2])) / 2
	}
	return sample{
		wall: median(func(s sample) time.Duration { return s.wall }),
		cpu:  median(func(s sample) time.Duration { return s.cpu }),
		peak: slices.MaxFunc(j.samples, func(a, b sample) int { return cmp.Compare(a.peak, b.peak) }).peak,
	}
}

func (j *job) measured() bool { return j != nil && !j.failed && len(j.samples) > 0 }

// A row holds a job to those of its targets that are not zero.
type row struct {
	job, standIn *job
	ratio        float64
	time         time.Duration
	megabytes    int64
}

// compare measures the chosen rows and prints them.
func (b *bench) compare(rows ...row) { printRows(os.Stdout, b.measure(rows...)) }

// measure runs the chosen rows' jobs in turn, round after round, so that a change in the machine's load falls on all.
func (b *bench) measure(rows ...row) (chosen []row) {
	var jobs []*job
	for _, r := range rows {
		if !b.jobs.MatchString(r.job.name) || b.skip.MatchString(r.job.name) {
			continue
		}
		chosen = append(chosen, r)
		for _, j := range []*job{r.standIn, r.job} {
			if j != nil && !slices.Contains(jobs, j) {
				jobs = append(jobs, j)
			}
		}
	}
	for round := range b.runs {
		for _, j := range jobs {
			if j.failed || j.once && round > 0 {
				continue
			}
			err := attempt(func() {
				run := j.prepare()
				flushWrites()
				j.samples = append(j.samples, run())
			})
			must.Do(b.ctx.Err())
			b.note(j.name, err)
			if j.failed = err != nil; j.once && !j.failed { // the table may be minutes away
				fmt.Fprintf(os.Stderr, "%s: %s\n", j.name, seconds(j.samples[0].wall))
			}
		}
	}
	return chosen
}

func printRows(out io.Writer, rows []row) {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "job\ttime\tCPU\tpeak\tstand-in\tits time\tratio\ttarget\tmet")
	for _, r := range rows {
		_, _ = fmt.Fprintln(table, strings.Join(r.cells(), "\t"))
	}
	must.Do(table.Flush())
}

func (r row) cells() []string {
	if !r.job.measured() || r.standIn != nil && !r.standIn.measured() {
		return []string{r.job.name, "", "", "", "", "", "", "", "FAILED"}
	}
	var targets, missed []string
	hold := func(measure, target string, met bool) {
		if targets = append(targets, target); !met {
			missed = append(missed, measure)
		}
	}
	got := r.job.typical()
	var peak, standIn, standInTime, ratio, verdict string
	if r.standIn != nil {
		wall := r.standIn.typical().wall
		quotient := float64(got.wall) / float64(wall)
		standIn, standInTime, ratio = r.standIn.name, seconds(wall), fmt.Sprintf("%.2f x", quotient)
		if r.ratio > 0 {
			hold("ratio", fmt.Sprintf("%g x", r.ratio), quotient <= r.ratio)
		}
	}
	if r.time > 0 {
		hold("time", seconds(r.time), got.wall <= r.time)
	}
	if got.peak > 0 {
		peak = fmt.Sprintf("%.0f MB", float64(got.peak)/1e6)
		if r.megabytes > 0 {
			hold("memory", fmt.Sprintf("%d MB", r.megabytes), got.peak <= r.megabytes*1e6)
		}
	}
	if len(missed) > 0 {
		verdict = "NO: " + strings.Join(missed, ", ")
	} else if len(targets) > 0 {
		verdict = "yes"
	}
	return []string{r.job.name, seconds(got.wall), seconds(got.cpu), peak, standIn, standInTime, ratio, strings.Join(targets, ", "), verdict}
}

func seconds(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%.0f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}
