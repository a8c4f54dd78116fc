package telegram

import (
	"bytes"
	"image"
	"image/color/palette"
	"image/gif"
	"image/png"
	"strings"
	"testing"
	"time"

	fake "mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
)

// pictured returns a board whose picture has this name and width.
func pictured(t *testing.T, name string, width int) chat.Message {
	t.Helper()
	var data bytes.Buffer
	frame := image.NewPaletted(image.Rect(0, 0, width, 4), palette.WebSafe)
	encode := func() error { return png.Encode(&data, frame) }
	if strings.HasSuffix(name, ".gif") {
		encode = func() error { return gif.Encode(&data, frame, nil) }
	}
	if err := encode(); err != nil {
		t.Fatal(err)
	}
	return chat.Message{Text: plain("<" + name + ">"), Buttons: board.Buttons, Image: &chat.Image{Name: name, Data: data.Bytes()}}
}

func (r *rig) edit(m fake.Message, to chat.Message) error {
	return r.Edit(r.t.Context(), placeOf(m.Chat), idOf(m), to)
}

func (r *rig) wantTranscript(want string) {
	r.t.Helper()
	if got := r.club.Transcript(); got != want {
		r.t.Errorf("got:\n%swant:\n%s", got, want)
	}
}

func TestPicturesAreSentAndEdited(t *testing.T) {
	r := running(t)
	r.post(r.club, pictured(t, "board.png", 8))
	r.post(r.club, pictured(t, "move.gif", 8))
	m := r.post(r.club, board)
	for _, next := range []chat.Message{
		pictured(t, "board.png", 8), pictured(t, "move.gif", 8), pictured(t, "move.gif", 9), pictured(t, "move.gif", 9),
	} {
		r.change(m, next)
		if got := r.club.Last(); !bytes.Equal(got.Picture.Data, next.Image.Data) {
			t.Errorf("not the picture sent: %s", got)
		}
	}
	r.wantTranscript("#1 Mancala (picture board.png): <board.png>\n    [C·5]\n" +
		"#2 Mancala (picture move.gif): <move.gif>\n    [C·5]\n" +
		"#3 Mancala (picture move.gif, edited 3×): <move.gif>\n    [C·5]\n")
}

func TestAPictureThatBecomesTextIsRemoved(t *testing.T) {
	r := newRig(t, fake.Options{}, Config{Pace: true}).start(nil)
	picture := pictured(t, "board.png", 8)
	young, old, spent := r.post(r.club, picture), r.post(r.club, picture), r.post(r.club, picture)
	r.advance(time.Second) // one call to spare
	r.tg.Fail("deleteMessage", fake.BadGateway())
	_ = wantFault(t, r.edit(young, board), chat.Transient)
	r.advance(time.Second)
	_ = wantFault(t, r.edit(young, board), chat.Uneditable)
	r.advance(48 * time.Hour)
	_ = wantFault(t, r.edit(old, board), chat.Uneditable)
	_ = wantFault(t, r.edit(spent, chat.Message{Text: plain("moved down")}), chat.Uneditable)
	r.wantTranscript("#1 Mancala (picture board.png, deleted): <board.png>\n    [C·5]\n" +
		"#2 Mancala (picture board.png, edited 1×): \n" +
		"#3 Mancala (picture board.png, edited 1×): moved down\n")
}

func TestARefusedPictureLeavesItsText(t *testing.T) {
	broken := func(name string) chat.Message {
		m := pictured(t, name, 8)
		m.Image.Data = m.Image.Data[:len(m.Image.Data)/2]
		return m
	}
	lettered := pictured(t, "a.png", 8)
	lettered.Image.Instead = plain("the board in letters")
	for name, tt := range map[string]struct {
		message   chat.Message
		forbidden bool
		want      string
	}{
		"no right to photos":     {pictured(t, "a.png", 8), true, "<a.png>"},
		"no right to animations": {pictured(t, "a.gif", 8), true, "<a.gif>"},
		"half a PNG":             {broken("a.png"), false, "<a.png>"},
		"half a GIF":             {broken("a.gif"), false, "<a.gif>"},
		"too narrow":             {pictured(t, "a.png", 81), false, "<a.png>"},
		"a text of its own":      {lettered, true, "the board in letters"},
	} {
		t.Run(name, func(t *testing.T) {
			r := running(t)
			if tt.forbidden {
				r.club.ForbidMedia()
			}
			r.post(r.club, tt.message)
			r.change(r.post(r.club, board), tt.message)
			shown := tt.want + "\n    [C·5]\n"
			r.wantTranscript("#1 Mancala: " + shown + "#2 Mancala (edited 1×): " + shown)
		})
	}
}

func TestAFailedUploadKeepsItsFault(t *testing.T) {
	r, picture := running(t), pictured(t, "board.png", 8)
	_ = wantFault(t, r.try(r.bora.Private(), picture), chat.Unreachable)
	r.tg.Fail("sendPhoto", fake.LostReply())
	_ = wantFault(t, r.try(r.club, picture), chat.Transient)
	m := r.club.Last()
	r.club.Delete(m)
	_ = wantFault(t, r.edit(m, picture), chat.Uneditable)
	if n := r.tg.Calls("sendMessage") + r.tg.Calls("editMessageText"); n != 0 {
		t.Errorf("fell back to text %d times", n)
	}
}

func TestAFullCaptionKeepsItsLastWord(t *testing.T) {
	r, m := running(t), pictured(t, "board.png", 8)
	m.Text = chat.Text{{Kind: chat.Slash, Text: "/move"}, {Text: strings.Repeat(" x", 508) + "end"}}
	if got := r.post(r.club, m); got.Text != m.Text.String() || got.Picture == nil {
		t.Errorf("got %s", got)
	}
}
