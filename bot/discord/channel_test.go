package discord

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	fake "mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/chat"
)

func TestMarkdown(t *testing.T) {
	for want, span := range map[string]chat.Span{
		`a\*b\_c\~\|\[x](y)\\`:        {Text: `a*b_c~|[x](y)\`},
		"\\# a\n\\> b\n\\- c\n1\\. d": {Text: "# a\n> b\n- c\n1. d"},
		"#12 a-b":                     {Text: "#12 a-b"},
		`**\*a**`:                     {Kind: chat.Bold, Text: "*a"},
		"`*\u02cb`":                   {Kind: chat.Code, Text: "*`"},
		"```\n< 1\n```":               {Kind: chat.Block, Text: "< 1"},
		"https:¦/¦/a.b @¦everyone":    {Kind: chat.Verbatim, Text: "https://a.b @everyone"},
		`\<¦@¦7>`:                     {Kind: chat.Verbatim, Text: "<@7>"},
		"<@7>":                        {Kind: chat.Mention, Text: "Bora", User: "discord:7"},
		"<t:86400:f> (<t:86400:R>)":   {Kind: chat.Time, Text: "tomorrow", At: time.Unix(86400, 0)},
		`\_bora`:                      {Kind: chat.Mention, Text: "_bora"},
	} {
		equal(t, strings.ReplaceAll(markdown(span, nil), zeroWidthSpace, "¦"), want)
	}
}

func TestTextIsReadAsWrittenAndPingsNobody(t *testing.T) {
	r := newRig(t)
	pieces := rapid.SampledFrom([]string{"*", "**", "_", "~~", "||", "`", "```", `\`, "\n", " ", "> ", "# ", "- ", "a", "🔴",
		"@everyone", "<@" + r.aylin.ID + ">", "[a](https://b.c)"})
	rapid.Check(t, func(rt *rapid.T) {
		text := chat.Text{{Text: "x"}}
		for _, kind := range rapid.SliceOfN(rapid.SampledFrom([]chat.SpanKind{chat.Plain, chat.Bold, chat.Verbatim}), 1, 3).Draw(rt, "kinds") {
			text = append(text, chat.Span{Kind: kind, Text: strings.Join(rapid.SliceOfN(pieces, 0, 15).Draw(rt, "text"), "")})
		}
		text = append(text, chat.Span{Text: "x"})
		r.send(r.adapter, chat.Message{Text: text})
		all := r.general.Messages()
		if m := all[len(all)-1]; m.String() != text.String() {
			rt.Fatalf("%q reads %q", m.Content, m)
		}
	})
}

func TestLongTextKeepsItsMention(t *testing.T) {
	r := newRig(t)
	for _, s := range []string{"*", "<", "🔴"} {
		r.send(r.adapter, chat.Message{Text: append(chat.Text{{Kind: chat.Verbatim, Text: strings.Repeat(s, chat.MaxText)}}, calling(r.aylin).Text...)})
		m := r.general.WaitText(s + "…@aylin to move")
		equal(t, m.Pinged, []string{"aylin"})
		equal(t, chat.UTF16Len(m.Content) > 1900 && chat.UTF16Len(m.Content) <= maxContent, true)
	}
}

func TestSendEditDelete(t *testing.T) {
	r := newRig(t)
	m := chat.Message{Text: board.Text, Buttons: make([][]chat.Button, 1), Key: "game 12 move 9", ReplyTo: "1"}
	for _, hole := range strings.Fields("A B C D E F G") {
		m.Buttons[0] = append(m.Buttons[0], chat.Button{Label: hole, Data: hole})
	}
	r.Fail(fake.Failure{LoseReply: true})
	_ = failure(t, r.try(r.general, m), chat.Transient)
	id := r.send(r.adapter, m)
	r.shows("board\n[A][B][C][D]\n[E][F][G]\n")
	equal(t, r.adapter.Edit(t.Context(), place(r.general), id, calling(r.aylin)), nil)
	for range 2 {
		equal(t, r.adapter.Delete(t.Context(), place(r.general), id), nil)
	}
	r.shows("@aylin to move\n(edited, deleted)\n")
}

func TestFaults(t *testing.T) {
	for _, c := range []struct {
		status, code int
		send, edit   chat.Fault
	}{
		{404, 10003, chat.Unreachable, chat.Unreachable},
		{404, 10004, chat.Unreachable, chat.Unreachable},
		{404, 10008, chat.Uneditable, chat.Uneditable},
		{403, 50001, chat.Unreachable, chat.Unreachable},
		{403, 50013, chat.Unreachable, chat.Unreachable},
		{403, 50007, chat.Unreachable, chat.Unreachable},
		{403, 50278, chat.Unreachable, chat.Unreachable},
		{400, 40003, chat.Throttled, chat.Throttled},
		{400, 50083, chat.Unreachable, chat.Uneditable},
		{403, 160005, chat.Unreachable, chat.Unreachable},
		{429, 30046, chat.Uneditable, chat.Uneditable},
		{429, 20028, chat.Throttled, chat.Throttled},
		{400, 50006, chat.Rejected, chat.Rejected},
		{400, 50035, chat.Rejected, chat.Rejected},
		{403, 200000, chat.Rejected, chat.Rejected},
		{403, 0, chat.Unreachable, chat.Unreachable},
		{404, 0, chat.Unreachable, chat.Uneditable},
		{429, 0, chat.Throttled, chat.Throttled},
		{500, 0, chat.Transient, chat.Transient},
		{502, 0, chat.Transient, chat.Transient},
		{200, 0, chat.Transient, chat.Transient},
	} {
		t.Run(fmt.Sprint(c.status, c.code), func(t *testing.T) {
			r := newRig(t)
			f := fake.Failure{Status: c.status, Code: c.code, Times: 2, RetryAfter: 2 * time.Second}
			if c.code == 0 {
				f.Body = "<html>"
			}
			r.Fail(f)
			if e := failure(t, r.try(r.general, board), c.send); c.status == http.StatusTooManyRequests && c.send == chat.Throttled {
				equal(t, e.RetryAfter, f.RetryAfter)
			}
			_ = failure(t, r.adapter.Edit(t.Context(), place(r.general), "1", board), c.edit)
			equal(t, len(r.Requests("")), 2)
		})
	}
}

func TestMissingPermissionIsNamed(t *testing.T) {
	r := newRig(t).start(echo)
	file := chat.Message{File: &chat.File{Name: "game.txt", Data: []byte("a")}}
	for want, denied := range map[string]fake.Permission{
		"View Channel": fake.ViewChannel, "Send Messages": fake.SendMessages,
		"Send Messages in Threads": fake.SendMessagesInThreads, "Attach Files": fake.AttachFiles,
	} {
		c := r.Channel()
		c.Deny(denied)
		if denied == fake.SendMessagesInThreads {
			c = c.Thread()
		}
		r.answers(c)
		equal(t, failure(t, r.try(c, file), chat.Unreachable).Permission, want)
	}
	r.general.Deny(fake.SendMessages)
	equal(t, failure(t, r.try(r.general, board), chat.Unreachable).Permission, "Send Messages")
}

func TestTouchingRunsAreMerged(t *testing.T) {
	content, _ := fitContent(chat.Text{
		{Kind: chat.Bold, Text: "a"}, {Kind: chat.Verbatim}, {Kind: chat.Bold, Text: "b"}, {Kind: chat.Code, Text: "c"}, {Kind: chat.Code, Text: "d"},
	}, nil)
	equal(t, content, "**ab**`cd`")
}

func TestUnaskedPostIsSilentUnlessItCalls(t *testing.T) {
	r := newRig(t).start(echo)
	r.send(r.adapter, say("news"))
	r.send(r.adapter, calling(r.aylin))
	r.send(r.adapter, chat.Message{Text: board.Text, Alert: true})
	r.aylin.Run(r.general, "board", nil).Wait()
	var silent []bool
	for _, m := range r.general.Messages() {
		silent = append(silent, m.Silent)
	}
	equal(t, silent, []bool{true, false, false, false})
}
