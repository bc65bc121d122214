package fetch

import (
	"bufio"
	"io"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"cachetool/internal/dev/must"
	"cachetool/internal/js5"
	"cachetool/internal/net/wire"
)

// answerAfter answers the master index at once, and files after their delays. It ignores all others.
func answerAfter(socket net.Conn, delays map[uint32]time.Duration) {
	for message := make([]byte, wire.Narrow.RequestSize()); ; {
		if _, err := io.ReadFull(socket, message); err != nil {
			return
		}
		address := must.Get(wire.Narrow.ParseRequest(message)).Address
		if delay, ok := delays[address.File]; ok || address == js5.MasterAddress {
			time.AfterFunc(delay, func() {
				out := bufio.NewWriter(socket)
				must.Do(wire.Narrow.WriteResponse(out, wire.Response{Address: address, Container: js5.Encode(nil, js5.Jagex(js5.None))}))
				must.Do(out.Flush())
			})
		}
	}
}

// The clock here is synctest's, so the times are exact.
func TestHowLongAPipelineWaits(t *testing.T) {
	const ms = time.Millisecond
	for name, test := range map[string]struct {
		files      int // file 0 is childless
		delays     map[uint32]time.Duration
		unanswered int
		took       time.Duration
	}{
		"for a childless file":         {2, map[uint32]time.Duration{1: 0}, 1, 200 * ms},
		"for a file that clients need": {2, map[uint32]time.Duration{0: 0}, 1, 3100 * ms},
		"for both":                     {2, nil, 2, 3100 * ms},
		"for a slow file":              {2, map[uint32]time.Duration{1: 2500 * ms}, 1, 2600 * ms},
		"for many windows of files":    {100, nil, 100, 4000 * ms},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				near, far := net.Pipe()
				go answerAfter(far, test.delays)
				p := &pipeline{
					conn: newConn(t.Context(), near, &Options{Timeout: DefaultTimeout}), pending: map[js5.Address]*wantedFile{},
					window: 20, maxWindow: 20, receive: func(*wantedFile, js5.Container) error { return nil },
				}
				defer p.close()
				for id := range uint32(test.files) {
					p.todo = append(p.todo, &wantedFile{address: at(0, id), childless: id == 0})
				}
				start := time.Now()
				must.Do(p.run())
				expectEqual(t, time.Since(start), test.took)
				expectEqual(t, len(p.unanswered()), test.unanswered)
			})
		})
	}
}
