//go:build unix

package endtoend

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
)

var (
	telegramOnly, discordOnly = tokens[:1], tokens[1:]

	sampleNames = []string{"text board", "emoji board", "words board", "PNG board", "coloured buttons", "invitation", "deadline", "mention", "GIF", "file"}
)

// doctor runs the doctor against the fakes, and does not wait for it.
func (w *world) doctor(env []string, args ...string) *process {
	return launch(w.t, env, slices.Concat([]string{"--db", w.file.Path, "doctor", "--pace=false", "--telegram-api", w.telegram.URL, "--discord-api", w.discord.URL}, args)...)
}

// wantReport expects a line for each pattern, no other failure, the status that goes
// with them, and no token. In a pattern, one space stands for any number.
func (p *process) wantReport(patterns ...string) {
	p.t.Helper()
	status, failures := p.status(), 0
	p.t.Log("\n" + p.log())
	for _, pattern := range patterns {
		if strings.HasPrefix(pattern, "FAIL") {
			failures++
		}
		if !regexp.MustCompile("(?m)^" + strings.ReplaceAll(pattern, " ", " +")).MatchString(p.log()) {
			p.t.Errorf("no line matches %q", pattern)
		}
	}
	if got := strings.Count("\n"+p.log(), "\nFAIL"); got != failures || status != min(failures, 1) {
		p.t.Errorf("%d failures and status %d, want %d failures", got, status, failures)
	}
	p.wantUnlogged(faketelegram.Token, fakediscord.Token, "SECRET")
}

func allSamplesPass(on chat.Platform) (patterns []string) {
	for _, name := range sampleNames {
		patterns = append(patterns, fmt.Sprintf("ok %s %s sent(, edited)? and deleted$", on, name))
	}
	return patterns
}

func idOf(c *faketelegram.Chat) string { return strconv.FormatInt(c.ID(), 10) }

func wantNoneShowing(t *testing.T, c *faketelegram.Chat) {
	t.Helper()
	if slices.ContainsFunc(c.Showing(), faketelegram.Message.FromBot) {
		t.Errorf("a message was left:\n%s", c.Transcript())
	}
}

func wantNoneInChannel(t *testing.T, c *fakediscord.Channel) {
	t.Helper()
	if slices.ContainsFunc(c.Messages(), func(m fakediscord.Message) bool { return !m.Deleted }) {
		t.Errorf("a message was left:\n%s", c.Transcript())
	}
}

// registered returns a world whose bot has run once, and so registered its commands.
func registered(t *testing.T) *world {
	w := newWorld(t)
	w.bot = w.serve(discordOnly...)
	w.discord.WaitReady()
	w.bot.kill()
	return w
}

func TestDoctorBesideARunningBot(t *testing.T) {
	w := newWorld(t)
	w.start()
	for _, on := range platforms {
		w.seat(on)
	}
	group, channel, gateway := w.telegram.Supergroup("Trial"), w.discord.Channel(), w.discord.Stats()
	settings := []string{
		"ok telegram token accepted for @" + faketelegram.BotName, "ok telegram webhook", "ok telegram inline mode", "ok telegram privacy mode", "ok telegram groups",
		"ok discord token", "ok discord interactions URL", "ok discord server install", "ok discord user install", "ok discord policy link", "ok discord commands",
		"note operator", "note contact", "note privacy policy", "note backup folder",
	}
	w.doctor(tokens, "--chat", idOf(group)).wantReport(append(allSamplesPass(chat.Telegram), settings...)...)
	w.doctor(tokens, "--chat", channel.ID).wantReport(append(allSamplesPass(chat.Discord), settings...)...)

	wantNoneShowing(t, group)
	wantNoneInChannel(t, channel)
	if got := w.discord.Stats(); got.Identifies != gateway.Identifies || len(w.discord.Requests(fakediscord.PutCommands)) != 1 {
		t.Errorf("the doctor opened the gateway or registered commands: %+v", got)
	}
	w.bot.wantUnlogged("level=WARN", "level=ERROR")
	for _, on := range platforms {
		w.seat(on)
	}
	w.finish()
}

func TestDoctorOnTelegramSettings(t *testing.T) {
	w := newWorld(t)
	w.telegram = faketelegram.New(t, faketelegram.Options{NoPrivacy: true})
	w.telegram.Configure(faketelegram.Settings{NoInline: true, NoGroups: true})
	w.doctor(telegramOnly).wantReport("note telegram inline mode off.*/setinline", "note telegram privacy mode off.*/setprivacy", "note telegram groups .*/setjoingroups")

	w.telegram.SetWebhook(true)
	w.doctor(telegramOnly).wantReport("FAIL telegram webhook updates go to hooks.example, .*deleteWebhook")
	w.telegram.Fail("getWebhookInfo", faketelegram.BadGateway())
	w.doctor(telegramOnly).wantReport("FAIL telegram webhook not checked .*502")

	if _, err := os.Stat(w.file.Path); err == nil || w.telegram.Calls("getUpdates")+w.telegram.Calls("setMyCommands")+w.telegram.Calls("deleteWebhook") > 0 {
		t.Error("the doctor made a database, polled or changed a setting")
	}
}

func TestDoctorOnDiscordSettings(t *testing.T) {
	w := registered(t)
	for want, app := range map[string]fakediscord.Application{
		"FAIL discord interactions URL .*hooks.example, .*Empty":                     {InteractionsURL: "https://hooks.example/SECRET"},
		"FAIL discord server install .*lacks the bot scope.*Default Install":         {NoBotScope: true},
		"FAIL discord server install .*not ask for Attach Files\\..*Default Install": {Lacking: fakediscord.AttachFiles},
		"FAIL discord server install off.*Tick Guild Install":                        {NoGuildInstall: true},
		"FAIL discord server install .*Turn off Requires OAuth2":                     {CodeGrant: true},
		"note discord server install .*oauth2/authorize":                             {NoDefaults: true},
		"note discord server install .*Create Public Threads, so tournaments":        {Lacking: fakediscord.CreatePublicThreads},
		"note discord policy link .*Privacy Policy URL":                              {NoPolicy: true},
		"note discord user install off.*tick User Install":                           {NoUserInstall: true},
	} {
		w.discord.Configure(app)
		w.doctor(discordOnly).wantReport(want)
	}
}

func TestDoctorOnDiscordCommands(t *testing.T) {
	w := registered(t)
	current := w.discord.Commands()

	changed := slices.Clone(current)
	changed[0].Name, changed[1].Translations = "chess", nil
	w.discord.SetCommands(changed)
	w.doctor(discordOnly).wantReport(fmt.Sprintf(`FAIL discord commands missing: /%s; out of date: /%s; not this bot's: /chess\. Start or restart`, current[0].Name, current[1].Name))

	for i := range current {
		current[i].Contexts, current[i].Installs = []int{1, 0}, []int{0}
	}
	w.discord.SetCommands(current)
	w.doctor(discordOnly).wantReport(`FAIL discord commands out of date: .*and \d+ more`)
	w.discord.Configure(fakediscord.Application{NoUserInstall: true})
	w.doctor(discordOnly).wantReport("ok discord commands")

	w.discord.SetCommands(nil)
	w.doctor(discordOnly).wantReport("FAIL discord commands none is registered")
	w.discord.Fail(fakediscord.Failure{Route: fakediscord.GetCommands, Status: http.StatusBadGateway})
	w.doctor(discordOnly).wantReport("FAIL discord commands not checked .*502")
}

func TestDoctorOnTokensAndServers(t *testing.T) {
	w := newWorld(t)
	w.doctor([]string{"TELEGRAM_TOKEN=1:SECRET", "DISCORD_TOKEN=SECRET"}, "--chat", "-5").
		wantReport("FAIL telegram token .*wrong or revoked.*BotFather", "note telegram messages not tried", "FAIL discord token .*refused.*DISCORD_TOKEN")
	w.doctor([]string{"TELEGRAM_TOKEN=SECRET", "DISCORD_TOKEN=SECRET SECRET"}).
		wantReport("FAIL telegram token .*not of the form", "FAIL discord token .*stray characters")

	for want, handler := range map[string]http.HandlerFunc{
		"no answer in time": func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
		"names no":          func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"ok":true,"result":{}}`) },
		// The transport's error quotes a reply that is not HTTP.
		"malformed": func(w http.ResponseWriter, r *http.Request) {
			if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
				fmt.Fprintf(conn, "%s%s\r\n\r\n", r.URL.Path, strings.TrimPrefix(r.Header.Get("Authorization"), "Bot "))
				conn.Close()
			}
		},
	} {
		server := httptest.NewServer(handler)
		timeout := waitTimeout
		if want == "no answer in time" {
			timeout = time.Second
		}
		launch(t, tokens, "doctor", "--timeout", timeout.String(), "--telegram-api", server.URL, "--discord-api", server.URL).
			wantReport("FAIL telegram token not checked .*"+want+".*can reach", "FAIL discord token not checked .*"+want+".*can reach")
		server.Close()
	}
}

func TestDoctorOnTheBackupFolder(t *testing.T) {
	w, dir := newWorld(t), t.TempDir()
	w.doctor(telegramOnly, "--backup-dir", filepath.Join(dir, "a", "b")).wantReport("ok backup folder .*does not exist yet")
	w.doctor(telegramOnly, "--backup-dir", dir).wantReport("ok backup folder .*no backup yet")
	w.doctor(telegramOnly, "--operator", "discord:1", "--contact", "me@example.org", "--privacy-url", "https://example.org/p").
		wantReport("note operator none on a platform with a token", "ok contact me@example.org", "ok privacy policy https://example.org/p")
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("the doctor left %v", left)
	}

	backup := filepath.Join(dir, "mancalabot-20260102T030405Z.db")
	check(t, os.WriteFile(backup, nil, 0o600))
	w.doctor([]string{tokens[0], "MANCALABOT_BACKUP_DIR=" + dir}).wantReport("ok backup folder .*2026-01-02 03:04:05 UTC")
	w.doctor(telegramOnly, "--backup-dir", filepath.Join(backup, "a")).wantReport("FAIL backup folder .*not a directory.*--backup-dir")
	w.file.Path = backup
	w.doctor(telegramOnly, "--backup-dir", dir).wantReport("FAIL backup folder .*is one of the backups")
}

func TestDoctorInTelegramChats(t *testing.T) {
	w := newWorld(t)
	aylin := w.telegram.User("Aylin", "aylin")
	try := func(c *faketelegram.Chat, id string, want ...string) {
		t.Helper()
		w.doctor(telegramOnly, "--chat", id).wantReport(want...)
		wantNoneShowing(t, c)
	}
	private := aylin.Private()
	try(private, idOf(private), "FAIL telegram text board not sent .*pressed Start", "note telegram messages 9 of the 10")

	topic := w.telegram.Forum("Forum").Topic(aylin, "Games")
	inTopic := fmt.Sprintf("%d/%d", topic.ID(), topic.Thread())
	try(topic, inTopic, allSamplesPass(chat.Telegram)...)
	topic.CloseTopic(true)
	try(topic, inTopic, "FAIL telegram text board not sent .*TOPIC_CLOSED.*open topic")

	group := w.telegram.Group("Club")
	w.telegram.Fail("editMessageMedia", faketelegram.Failure{Code: 400, Description: "Bad Request: IMAGE_PROCESS_FAILED"})
	w.telegram.Fail("deleteMessage", faketelegram.ServerError())
	try(group, idOf(group), "FAIL telegram PNG board sent, but the edit was refused .*IMAGE_PROCESS_FAILED", "ok telegram file")
	group.ForbidMedia()
	try(group, idOf(group), "FAIL telegram PNG board refused, and sent as text .*allow the bot to send photos",
		"FAIL telegram GIF refused, and sent as text .*GIFs", "FAIL telegram file not sent .*Send Files", "ok telegram mention")
	upgraded := group.Upgrade(aylin)
	try(upgraded, idOf(group), "FAIL telegram text board .*--chat "+idOf(upgraded))

	w.telegram.Fail("deleteMessage", faketelegram.Failure{Code: 400, Description: "Bad Request: message can't be deleted"})
	w.doctor(telegramOnly, "--chat", idOf(upgraded)).wantReport(`FAIL telegram text board message \d+ was not deleted; delete it by hand`, "note telegram messages")
}

func TestDoctorNamesTheFeaturesThatFellBack(t *testing.T) {
	w := newWorld(t)
	for _, c := range []struct {
		server faketelegram.Options
		want   []string
	}{
		{faketelegram.Options{NoButtonStyles: true}, []string{
			"note telegram coloured buttons sent, edited and deleted, without button colours$", "ok telegram GIF",
			"note telegram button colours the server refuses them, so buttons have no colour",
		}},
		{faketelegram.Options{NoTimeTags: true, NoCopyButtons: true}, []string{
			"ok telegram text board", "note telegram deadline .*without local times", "note telegram invitation .*without copy buttons",
			"note telegram local times .*plain text", "note telegram copy buttons .*no copy button",
		}},
	} {
		w.telegram = faketelegram.New(t, c.server)
		group := w.telegram.Group("Club")
		w.doctor(telegramOnly, "--chat", idOf(group)).wantReport(c.want...)
		wantNoneShowing(t, group)
	}
}

func TestDoctorInDiscordChats(t *testing.T) {
	w := registered(t)
	try := func(c *fakediscord.Channel, id string, want ...string) {
		t.Helper()
		w.doctor(discordOnly, "--chat", id).wantReport(want...)
		wantNoneInChannel(t, c)
	}
	aylin, channel, foreign := w.discord.User("aylin"), w.discord.Channel(), w.discord.ForeignChannel()
	try(aylin.DM(), "@"+aylin.ID, allSamplesPass(chat.Discord)...)

	// With every edit refused, the history keeps each message as it was sent.
	var refusedEdits []string
	for _, name := range sampleNames[:len(sampleNames)-1] {
		refusedEdits = append(refusedEdits, "FAIL discord "+name+" sent, but the edit was refused .*AutoMod")
	}
	w.discord.Fail(fakediscord.Failure{Route: fakediscord.EditMessage, Times: len(refusedEdits), Status: http.StatusBadRequest, Code: 200000})
	try(channel, channel.ID, refusedEdits...)
	if !slices.ContainsFunc(channel.History(), func(m fakediscord.Message) bool { return strings.Contains(m.Content, "</") }) {
		t.Errorf("no command was clickable:\n%s", channel.Transcript())
	}

	try(channel, fakediscord.AppID, "FAIL discord text board not sent .*Copy Channel ID")
	try(foreign, foreign.ID, "FAIL discord text board not sent .*invite link")
	channel.Deny(fakediscord.AttachFiles)
	try(channel, channel.ID, "FAIL discord PNG board refused, and sent as text .*Attach Files",
		"FAIL discord GIF refused, and sent as text .*Attach Files", "FAIL discord file not sent .*Attach Files")
	channel.Deny(fakediscord.SendMessages)
	try(channel, channel.ID, "FAIL discord text board not sent .*Send Messages", "note discord messages 9 of the 10")
}

func TestInterruptedDoctorDeletesItsMessage(t *testing.T) {
	w := newWorld(t)
	group := w.telegram.Group("Club")
	release := make(chan struct{})
	w.telegram.Fail("editMessageText", faketelegram.Hang(release))
	p := w.doctor(telegramOnly, "--chat", idOf(group))
	w.telegram.WaitCalls("editMessageText", 1)
	check(t, p.cmd.Process.Signal(syscall.SIGINT))
	close(release)
	if p.status() != 1 {
		t.Errorf("status %d:\n%s", p.status(), p.log())
	}
	wantNoneShowing(t, group)
}
