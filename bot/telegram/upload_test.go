package telegram

import (
	"context"
	"strings"
	"testing"

	fake "mancalabot/bot/internal/faketelegram"
)

func TestFailedDownloadDoesNotShowTheToken(t *testing.T) {
	r := running(t)
	r.aylin.Send(r.aylin.Private(), fake.Document{File: fake.File{Name: "game.txt", Data: []byte("kalah c")}})
	upload := r.take()[0].Upload

	r.tg.Fail(fake.Download, fake.Hang(nil))
	ctx, cancel := context.WithCancel(t.Context())
	failed := make(chan error)
	go func() {
		_, err := upload.Open(ctx)
		failed <- err
	}()
	r.tg.WaitCalls(fake.Download, 1)
	cancel()
	if err := <-failed; err == nil || strings.Contains(err.Error(), fake.Token) {
		t.Errorf("got %v", err)
	}
}
