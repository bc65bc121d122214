package cli

import (
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"

	"cachetool/internal/base/progress"
)

// bar is the progress bar of the process. Whatever prints a result or a fault ends it first.
var bar struct {
	sync.Mutex
	drawn *progressbar.ProgressBar
	stage string
	ended bool
}

// showProgress returns a reporter that draws the bar, or nil unless standard error is a terminal.
func showProgress() progress.Func {
	if !isTerminal(os.Stderr) {
		return nil
	}
	return func(stage string, done, total int64) {
		bar.Lock()
		defer bar.Unlock()
		if bar.ended {
			return
		}
		if bar.drawn == nil || stage != bar.stage {
			eraseBar()
			bar.stage, bar.drawn = stage, progressbar.NewOptions64(max(total, 1),
				progressbar.OptionSetWriter(os.Stderr),
				progressbar.OptionSetDescription(stage),
				progressbar.OptionSetWidth(30),
				progressbar.OptionSetPredictTime(false), // the largest files go first, so a forecast is far too long
				progressbar.OptionThrottle(80*time.Millisecond),
				progressbar.OptionClearOnFinish())
		}
		_ = bar.drawn.Set64(done) // a bar that cannot be drawn is no reason to fail
	}
}

// endProgress erases the bar for good, so that it cannot come between lines of output.
func endProgress() {
	bar.Lock()
	defer bar.Unlock()
	eraseBar()
	bar.ended = true
}

func eraseBar() {
	if bar.drawn != nil {
		_ = bar.drawn.Finish()
		bar.drawn = nil
	}
}
