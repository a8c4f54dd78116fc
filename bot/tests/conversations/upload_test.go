package conversations

import (
	"strings"
	"testing"

	"mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/bottest/faketelegram"
)

const (
	uploadLimit    = 256 << 10
	uploadedRecord = "kalah c f a"
	twoRecords     = "oware a\n" + uploadedRecord + "\n"
	uploadOpened   = "After move 3 of 3"
)

// padded returns uploadedRecord in a file of a size.
func padded(size int) string { return uploadedRecord + strings.Repeat("\n", size-len(uploadedRecord)) }

// uploads are files that both platforms answer alike.
var uploads = []struct {
	name, data, want string
	downloads        int
}{
	{"a record", uploadedRecord, uploadOpened, 1},
	{"from Notepad", "\uFEFF" + uploadedRecord + "\r\n", uploadOpened, 1},
	{"in Latin-1", "[South \"Jos\xe9\"] [North \"Kofi\"] 1. F f 2. B", "South is ?, and North is Kofi.\n⚠️ The file is not in the UTF-8 encoding", 1},
	{"at the limit", padded(uploadLimit), uploadOpened, 1},
	{"over the limit", padded(uploadLimit + 1), "I read up to 256 KB", 0},
	{"a picture", "\x89PNG\r\n\x1a\n\x00\x00", "not plain text", 1},
	{"a spreadsheet", "item,cost\ntea,4\n", "I found no mancala game", 1},
	{"under a title", "my games\n" + uploadedRecord, "record 1 of 2", 1},
	{"blank", " \r\n", "is empty", 1},
}

func document(data, caption string) faketelegram.Document {
	return faketelegram.Document{File: faketelegram.File{Name: "game.txt", Data: []byte(data)}, Caption: caption}
}

// send has Aylin send a file in private, and checks the one message that answers it.
func (p *telegramPlay) send(d faketelegram.Document, want string) {
	p.t.Helper()
	sent := p.aylin.Send(p.aylin.Private(), d)
	p.settle()
	m := p.see(p.aylin.Private(), want)
	if m.ID != sent.ID+1 {
		p.t.Fatalf("not one answer to:\n%s", sent)
	}
}

func TestTelegramStudiesAFile(t *testing.T) {
	p := newTelegramPlay(t)
	for _, u := range uploads {
		before := p.server.Calls("getFile")
		p.send(document(u.data, ""), u.want)
		if got := p.server.Calls("getFile") - before; got != u.downloads {
			t.Errorf("%s was fetched %d times", u.name, got)
		}
	}
	undeclared := document(padded(uploadLimit+1), "")
	undeclared.NoSize = true
	p.send(undeclared, "I read up to 256 KB")

	p.send(document(uploadedRecord, "/study"), uploadOpened)
	p.send(document(twoRecords, ""), "After move 1 of 1")
	p.send(document(twoRecords, "/study 2"), uploadOpened)
	p.send(document(twoRecords, "2"), uploadOpened)
	p.send(document("c f a", "/study kalah"), uploadOpened)
	p.send(document(uploadedRecord, "/play mangala"), uploadOpened)
	p.send(document(uploadedRecord, "from last night"), uploadOpened)
	p.send(document(uploadedRecord, "from last night"), "I passed over the caption “from last night”")
	p.send(document(uploadedRecord, "👍"), uploadOpened)
	p.send(document(twoRecords, "#2."), uploadOpened)
	p.send(document(twoRecords, "1 2"), "I passed over the caption “1 2”")
	p.send(document(uploadedRecord, strings.Repeat("a", 1001)), "1000")
	forwarded := document(uploadedRecord, "/study oware")
	forwarded.Forwarded = true
	p.send(forwarded, uploadOpened)

	p.aylin.Language = "tr"
	p.send(document("\x00", ""), "düz metin değil")
}

func TestTelegramIgnoresOtherMedia(t *testing.T) {
	p := newTelegramPlay(t)
	gif := document("GIF89a", "/study")
	gif.GIF = true
	p.aylin.Send(p.aylin.Private(), gif)
	p.aylin.SendPhoto(p.aylin.Private(), "/study")
	p.aylin.Send(p.club, document(uploadedRecord, "/study@"+faketelegram.BotName))
	p.settle()
	if said := len(p.club.Showing()) + len(p.aylin.Private().Showing()); said > 0 || p.server.Calls("getFile") > 0 {
		t.Errorf("%d answers and %d fetches", said, p.server.Calls("getFile"))
	}
}

func TestTelegramFailedFetchKeepsNothing(t *testing.T) {
	p := newTelegramPlay(t)
	for _, step := range []string{"getFile", faketelegram.Download} {
		p.server.Fail(step, faketelegram.BadGateway())
		p.send(document(uploadedRecord, ""), "could not fetch that file")
	}
	p.say(p.aylin, p.club, "/study post")
	p.see(p.club, "First open a position with")
}

func TestTelegramSlowFetchHoldsUpNobody(t *testing.T) {
	p := newTelegramPlay(t)
	release := make(chan struct{})
	p.server.Fail(faketelegram.Download, faketelegram.Hang(release))
	p.aylin.Send(p.aylin.Private(), document(uploadedRecord, ""))
	p.server.WaitCalls(faketelegram.Download, 1)
	p.bora.Say(p.club, "/challenge @aylin mangala")
	p.server.WaitConfirmed()
	if early := p.aylin.Private().Showing(); len(early) > 0 {
		t.Errorf("later updates waited for the fetch to end:\n%s", early)
	}
	close(release)
	p.settle()
	p.see(p.club, "challenges")
	p.see(p.aylin.Private(), "could not fetch that file")
}

func TestDiscordStudiesAFile(t *testing.T) {
	s := newDiscordStage(t)
	study := func(options fakediscord.Options, want string) {
		t.Helper()
		if m := s.run("aylin", "club", "study", options).WaitMessage(); !strings.Contains(m.Text, want) || m.OnlyFor != "aylin" {
			t.Errorf("no private %q in:\n%s", want, m)
		}
	}
	for _, u := range uploads {
		before := s.server.Downloads()
		study(fakediscord.Options{"file": fakediscord.Upload{Name: u.name + ".txt", Data: []byte(u.data)}}, u.want)
		if got := s.server.Downloads() - before; got != u.downloads {
			t.Errorf("%s was fetched %d times", u.name, got)
		}
	}
	study(fakediscord.Options{"record": "kalah", "file": fakediscord.Upload{Name: "game.txt", Data: []byte("c f a")}}, uploadOpened)
	study(fakediscord.Options{"number": 2, "file": fakediscord.Upload{Name: "games.txt", Data: []byte(twoRecords)}}, uploadOpened)
	s.server.User("aylin").Locale = "tr"
	study(fakediscord.Options{"file": fakediscord.Upload{Name: "game.txt", Data: []byte(uploadedRecord), Gone: true}}, "indiremedim")
}

func TestDiscordSlowFetchIsDeferredAndHoldsUpNobody(t *testing.T) {
	s := newDiscordStage(t)
	release := make(chan struct{})
	slow := s.server.User("aylin").Run(s.channel, "study", fakediscord.Options{
		"file": fakediscord.Upload{Name: "game.txt", Data: []byte(uploadedRecord), Hold: release},
	})
	s.run("bora", "club", "challenge", nil)
	if got := slow.Wait(); got.Response != fakediscord.Deferred || len(got.Messages) > 0 {
		t.Errorf("during the fetch the answer is %v", got)
	}
	close(release)
	s.await()
	if m := slow.WaitMessage(); !strings.Contains(m.Text, uploadOpened) || m.OnlyFor != "aylin" {
		t.Errorf("no private board in:\n%s", m)
	}
}
