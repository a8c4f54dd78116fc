package action

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/throttle"
	"mancalabot/bot/input/typed"
	"mancalabot/render"
)

// The limits on files. docs/operating.md states them.
const (
	maxUploadKB  = 256
	maxUpload    = maxUploadKB << 10
	fetchTimeout = 10 * time.Second
	maxFetches   = 64
)

var errTooLarge = errors.New("the file is too large")

// File is one that was sent to the bot.
type File struct {
	Data []byte
	// Args are its caption, if that names the command or is a number. Any other caption is Unread.
	Args   typed.Args
	Unread string
}

// routeUpload gives a file to the command that reads files.
func (reg *Registry) routeUpload(ev chat.Event) (handler, bool) {
	i := slices.IndexFunc(reg.Commands, func(c Command) bool { return c.RunFile != nil })
	if i < 0 {
		return handler{}, false
	}
	c, line := reg.Commands[i], typed.ParseLine(ev.Text)
	file := File{Args: line.Args}
	if n := line.Args.Numbered(); n.HasGame && len(n.Words)+len(n.MoreGames) == 0 && (line.Command == "" || line.Command == string(c.Name)) {
		file.Args = typed.FromWords([]string{fmt.Sprint(n.Game)})
	} else if line.Command != string(c.Name) {
		file = File{Unread: strings.TrimSpace(ev.Text)}
	}
	return handler{withFile: func(data []byte) handler {
		file.Data = data
		return handler{readOnly: c.ReadOnly, run: c.RunFile(file)}
	}}, true
}

// fetch returns the handler for an event's file, or one that says why there is no file.
func (d *Dispatcher) fetch(ctx context.Context, ev chat.Event, h handler) handler {
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	fetched := refusing("limit.files")
	d.files.Do(ctx, throttle.Sender(ev), func() { fetched = d.fetchInTurn(ctx, ev, h) })
	return fetched
}

func (d *Dispatcher) fetchInTurn(ctx context.Context, ev chat.Event, h handler) handler {
	defer d.fetches.Add(-1)
	if d.fetches.Add(1) > maxFetches {
		return refusing("upload.failed")
	}
	data, err := readUpload(ctx, ev.Upload)
	switch {
	case errors.Is(err, errTooLarge):
		return refusing("upload.too_large", render.Number("Limit", maxUploadKB))
	case err != nil:
		d.Log.Warn("cannot fetch a file", "event", ev.ID, "chat", ev.Chat, "err", err)
		if errors.Is(err, chat.ErrFilesNotServed) {
			return refusing("upload.not_served")
		}
		return refusing("upload.failed")
	}
	d.reading.Lock()
	defer d.reading.Unlock()
	return h.withFile(data)
}

func readUpload(ctx context.Context, u *chat.Upload) ([]byte, error) {
	if u.Size > maxUpload {
		return nil, errTooLarge
	}
	body, err := u.Open(ctx)
	if err != nil {
		return nil, err
	}
	defer body.Close()
	data, err := io.ReadAll(io.LimitReader(body, maxUpload+1))
	if len(data) > maxUpload {
		return nil, errTooLarge
	}
	return data, err
}
