package cli

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"cachetool/internal/base/progress"
)

// startProgress returns a reporter that draws a bar, and a function that erases it.
// The reporter is nil unless standard error is a terminal.
func startProgress() (report progress.Func, erase func()) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return nil, func() {}
	}
	var bar *progressbar.ProgressBar
	var current string
	erase = func() {
		if bar != nil {
			_ = bar.Finish() // a bar that cannot be drawn is no reason to fail
		}
	}
	return func(stage string, done, total int64) {
		if stage != current {
			erase()
			current = stage
			bar = progressbar.NewOptions64(max(total, 1),
				progressbar.OptionSetWriter(os.Stderr),
				progressbar.OptionSetDescription(stage),
				progressbar.OptionSetWidth(30),
				progressbar.OptionSetPredictTime(false), // the largest files go first, so a forecast is far too long
				progressbar.OptionThrottle(80*time.Millisecond),
				progressbar.OptionClearOnFinish())
		}
		_ = bar.Set64(done)
	}, erase
}
