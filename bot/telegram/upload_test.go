package telegram

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	fake "mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
)

var record = fake.Document{File: fake.File{Name: "game.txt", Data: []byte("kalah c")}}

func TestFailedDownloadDoesNotShowTheToken(t *testing.T) {
	simulated(t, fake.Options{}, func(t *testing.T, r *rig) {
		r.aylin.Send(r.aylin.Private(), record)
		r.tg.Fail(fake.Download, fake.Hang(nil))
		upload := r.start(nil).take()[0].Upload
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := upload.Open(ctx); err == nil || strings.Contains(err.Error(), fake.Token) || r.tg.Calls(fake.Download) != 1 {
			t.Errorf("got %v after %d downloads", err, r.tg.Calls(fake.Download))
		}
	})
}

func TestOwnServerThatServesNoFiles(t *testing.T) {
	r := running(t)
	r.tg.KeepFilesIn("/var/lib/telegram-bot-api")
	r.aylin.Send(r.aylin.Private(), record)
	_, err := r.take()[0].Upload.Open(t.Context())
	if !errors.Is(err, chat.ErrFilesNotServed) || strings.Contains(err.Error(), fake.Token) {
		t.Errorf("got %v", err)
	}
}

func TestTokenOfTheTestEnvironment(t *testing.T) {
	r := newRig(t, fake.Options{TestEnvironment: true}, Config{Token: fake.Token + "/test"}).start(nil)
	r.post(r.club, board)
	r.aylin.Send(r.aylin.Private(), record)
	body, err := r.take()[0].Upload.Open(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer body.Close()
	if data, err := io.ReadAll(body); err != nil || !bytes.Equal(data, record.Data) {
		t.Errorf("fetched %q, %v", data, err)
	}

	r.tg.Fail("sendMessage", badRequest(fake.Token))
	_ = wantFault(t, r.try(r.club, board), chat.Rejected)
}
