package faketelegram_test

import (
	"bytes"
	"image"
	"image/png"
	"strconv"
	"strings"
	"testing"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	fake "mancalabot/bot/bottest/faketelegram"
)

func TestPicturesAreChecked(t *testing.T) {
	b := newBot(t, fake.Options{})
	api, err := tgbotapi.NewBotAPIWithAPIEndpoint(fake.Token, b.URL+"/bot%s/%s")
	if err != nil {
		t.Fatal(err)
	}
	var photo bytes.Buffer
	if err := png.Encode(&photo, image.NewGray(image.Rect(0, 0, 4, 4))); err != nil {
		t.Fatal(err)
	}
	for _, tt := range []struct{ method, field, data, caption, why string }{
		{"sendPhoto", "photo", photo.String(), strings.Repeat("🔴", 512), ""},
		{"sendPhoto", "photo", photo.String(), strings.Repeat("🔴", 512) + "x", "caption is too long"},
		{"sendPhoto", "photo", "text", "", "IMAGE_PROCESS_FAILED"},
		{"sendAnimation", "animation", photo.String(), "", "wrong type"},
	} {
		params := tgbotapi.Params{"chat_id": strconv.FormatInt(b.club.ID(), 10), "caption": tt.caption}
		file := tgbotapi.RequestFile{Name: tt.field, Data: tgbotapi.FileBytes{Name: "a", Bytes: []byte(tt.data)}}
		_, err := api.UploadFiles(tt.method, params, []tgbotapi.RequestFile{file})
		if (err == nil) != (tt.why == "") || err != nil && !strings.Contains(err.Error(), tt.why) {
			t.Errorf("%s: got %v, want %q", tt.method, err, tt.why)
		}
	}
	b.want("no text in the message to edit", "editMessageText", "message_id", 1, "text", "a")
	b.want("no photo in the request", "editMessageMedia", "message_id", 1, "media", `{"type":"photo","media":"attach://photo"}`)
	b.want("", "sendMessage", "text", "a")
	b.want("no caption in the message to edit", "editMessageCaption", "message_id", 2, "caption", "b")
}

func TestBadTimesAreRefused(t *testing.T) {
	b := newBot(t, fake.Options{})
	for attributes, why := range map[string]string{
		`unix="1800000000" format="wDt"`: "",
		`unix="1800000000" format="rt"`:  "can't parse entities",
		`unix="-62135596800"`:            "can't parse entities",
	} {
		b.want(why, "sendMessage", "parse_mode", "HTML", "text", "<tg-time "+attributes+">then</tg-time>")
	}
}
