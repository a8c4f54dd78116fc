//go:build unix

package endtoend

import (
	"net/http"
	"strings"
	"testing"

	"mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
	"mancalabot/engine"
)

func TestWrongTokenIsNamedInOneLine(t *testing.T) {
	for _, c := range []struct{ name, variable, token, source string }{
		{"telegram", "TELEGRAM_TOKEN", "4242:not-the-one", "@BotFather"},
		{"telegram, cut short", "TELEGRAM_TOKEN", "not-the-one", "@BotFather"},
		{"discord", "DISCORD_TOKEN", "not.the.one", "discord.com/developers"},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := newWorld(t).serve(c.variable+"="+c.token, "MANCALABOT_LOG_LEVEL=warn")
			p.wantRefusal(c.variable, c.source)
			p.wantUnlogged(c.token)
		})
	}
}

func TestSIGTERMDuringPlayStopsCleanly(t *testing.T) {
	w := newWorld(t)
	w.start()
	for _, on := range platforms {
		w.seat(on).play()
	}
	for _, how := range manners {
		for _, table := range w.tables {
			table.await("a board to move on", func() bool { return table.send(how) })
		}
		w.bot.stop()
		w.bot.wantUnlogged("level=WARN", "level=ERROR")
		w.audit(&interrupted{})
		w.start()
		for _, table := range w.tables {
			table.settle()
		}
	}
	w.finish()
}

func TestSecondProcessIsTurnedAway(t *testing.T) {
	w := newWorld(t)
	w.start()
	table := w.seat(chat.Telegram)

	w.serve(tokens...).wantRefusal(w.file.Path, "in use by another process")
	if telegram, discord := w.telegram.Calls("getMe"), w.discord.Stats().Identifies; telegram != 1 || discord != 1 {
		t.Errorf("%d logins to Telegram and %d to Discord, want only the first process's", telegram, discord)
	}
	table.play()
	w.finish()
}

func TestOnePlatformDownLeavesTheOther(t *testing.T) {
	for i, down := range platforms {
		t.Run(string(down), func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			ready := func(on chat.Platform) {
				if on == chat.Discord {
					w.discord.WaitReady()
				}
			}
			up, link := platforms[1-i], w.links[down]
			link.down.Store(true)
			w.bot = w.serve(tokens...)
			if !w.await(func() bool { return link.dropped.Load() > 0 }) {
				t.Fatalf("the bot never tried %s:\n%s", down, w.bot.log())
			}
			ready(up)
			w.seat(up).play()

			link.down.Store(false)
			ready(down)
			w.seat(down).play()
			w.finish()
			w.bot.wantLogged("level=WARN", "platform="+string(down)+" err=")
			w.bot.wantUnlogged(faketelegram.Token, fakediscord.Token)
		})
	}
}

func TestRevokedTokenLeavesTheOtherPlatform(t *testing.T) {
	w := newWorld(t)
	w.start()
	w.seat(chat.Telegram)
	table := w.seat(chat.Discord)

	w.telegram.Revoke()
	w.bot.awaitLogged("TELEGRAM_TOKEN")
	table.play()
	w.finish()
}

// Failed calls are what gets logged, and both platforms put tokens in their addresses.
func TestLogsHoldNoTokenOrMessage(t *testing.T) {
	const secret = "xyzzyplugh"
	w := newWorld(t)
	w.start()
	aylin := w.newRoom(chat.Telegram)[engine.South]

	w.telegram.Fail("sendMessage", faketelegram.LostReply(), faketelegram.Failure{Code: http.StatusBadRequest, Description: "Bad Request: no"})
	aylin.say("/challenge " + secret)
	w.telegram.WaitCalls("sendMessage", 2)
	if text := aylin.newest(anyMessage).Text; !strings.Contains(text, secret) {
		t.Fatalf("the reply was to quote the message, but is %q", text)
	}

	w.discord.Fail(fakediscord.Failure{Route: fakediscord.Callback, LoseReply: true})
	// net/http repeats a GET for each idle connection that it loses.
	w.discord.Fail(fakediscord.Failure{Route: fakediscord.GetOriginal, LoseReply: true, Times: 100})
	interaction := w.discord.User("aylin").Run(w.discord.Channel(), "challenge", fakediscord.Options{"game": secret})
	interaction.WaitMessage()

	w.bot.stop()
	w.bot.wantLogged("chat=telegram:", "chat=discord:")
	w.bot.wantUnlogged(faketelegram.Token, fakediscord.Token, interaction.Token, secret)
}
