package telegram

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"mancalabot/bot/chat"
)

// errFilesNotServed is for Telegram's open-source server, which only keeps files on its disk. The
// path that it names is never opened: a server could name any file of this machine.
var errFilesNotServed = fmt.Errorf("%w: the Bot API server answers 404 under /file/, so put a web server in front that serves its files there", chat.ErrFilesNotServed)

// sentFile returns the document of a message in a private chat, or nil. A GIF has one too, for old clients.
func (m *message) sentFile() *document {
	if m == nil || !m.Chat.private() || m.Animation != nil {
		return nil
	}
	return m.Document
}

// download opens a file. tgbotapi's own link to one is always to Telegram's host.
func (c *client) download(ctx context.Context, id string) (io.ReadCloser, error) {
	var file tgbotapi.File
	if err := c.call(ctx, "getFile", tgbotapi.Params{"file_id": id}, &file); err != nil {
		return nil, err
	}
	if file.FilePath == "" {
		return nil, errors.New("getFile: the file has no path")
	}
	path := url.URL{Path: "/file/bot" + c.bot.Token + "/" + file.FilePath}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base+path.EscapedPath(), nil)
	if err != nil {
		return nil, c.withoutToken("download", err)
	}
	resp, err := c.http.Do(req)
	if err != nil {
		return nil, c.withoutToken("download", err)
	}
	if resp.StatusCode == http.StatusOK {
		return resp.Body, nil
	}
	resp.Body.Close()
	if resp.StatusCode == http.StatusNotFound && c.base != defaultAPI {
		return nil, errFilesNotServed
	}
	return nil, fmt.Errorf("download: HTTP %d", resp.StatusCode)
}
