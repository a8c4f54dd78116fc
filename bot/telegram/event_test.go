package telegram

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	fake "mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
)

var thisBot = chat.User{ID: "telegram:4242", Name: "Mancala", Handle: fake.BotName, Kind: chat.ThisBot}

func (r *rig) want(want ...chat.Event) {
	r.t.Helper()
	if diff := cmp.Diff(want, r.take(), cmpopts.IgnoreFields(chat.Event{}, "ID", "IsAdmin", "Stored")); diff != "" {
		r.t.Errorf("events (-want +got):\n%s", diff)
	}
}

func said(m fake.Message, text string, quote *chat.Quote, mentions ...chat.User) chat.Event {
	group := m.Chat.ID() < 0
	basic := group && m.Chat.ID() > -1_000_000_000_000
	return chat.Event{
		Unaddressed: group && strings.HasPrefix(text, "/") && !strings.Contains(m.Text, "@"+fake.BotName), HidesReplies: basic && quote == nil,
		Kind: chat.MessageEvent, Place: placeOf(m.Chat), Private: m.Chat.ID() > 0, From: userOf(m.From),
		Language: "en", Message: idOf(m), Text: text, ReplyTo: quote, Mentions: mentions,
	}
}

func TestWhatIsForTheBot(t *testing.T) {
	r := newRig(t, fake.Options{NoPrivacy: true}, Config{}).start(nil)
	r.want(said(r.aylin.Say(r.aylin.Private(), " c "), "c", nil))
	named := said(r.aylin.Say(r.club, "/move@Mancala_Test_Bot C"), "/move C", nil)
	named.Unaddressed, named.HidesReplies = false, false // privacy mode is off
	r.want(named)
	m := r.post(r.club, board)
	r.want(said(r.bora.Reply(m, "c"), "c", &chat.Quote{Message: idOf(m), From: thisBot}))

	r.bora.Reply(r.aylin.Say(r.club, "good morning"), "c")
	r.aylin.Reply(m, "/move@other_bot c")
	r.aylin.Say(r.club, "@aylin /resign is what you need")
	const rest = `"message_id":9,"date":1,"from":{"id":1},"text":"/resign"`
	r.tg.Push("message", `{"chat":{"id":1,"type":"private"},"forward_origin":{"type":"user"},`+rest+`}`)
	r.tg.Push("edited_message", `{"chat":{"id":1,"type":"private"},`+rest+`}`)
	r.tg.Push("channel_post", `{"chat":{"id":-1,"type":"channel"},`+rest+`}`)
	r.tg.Push("callback_query", `{"id":"1","from":{"id":1},"data":"c"}`)
	r.want()
	r.tg.WaitCalls("answerCallbackQuery", 1)
}

func TestMentionsLeaveTheText(t *testing.T) {
	r := running(t)
	m := r.aylin.Say(r.club, "/challenge 🔴🔵 @deniz İ Bora @AYLIN @chess_bot @"+fake.BotName+" round", r.bora)
	ev := said(m, "/challenge 🔴🔵 İ round", nil,
		chat.User{Name: "deniz", Handle: "deniz"}, userOf(r.bora), userOf(r.aylin),
		chat.User{Name: "chess_bot", Handle: "chess_bot", Kind: chat.OtherBot}, thisBot)
	ev.Typed = m.Text
	r.want(ev)

	r.tg.Push("message", `{"chat":{"id":1,"type":"private"},"text":"@x","entities":[{"type":"mention","offset":1,"length":9}]}`)
	if got := texts(r.take()); got != "@x" {
		t.Errorf("with an entity out of range: got %q", got)
	}
}

func TestTopicsAndReplies(t *testing.T) {
	r := running(t)
	topic := r.tg.Forum("Forum").Topic(r.bora, "Games")
	r.want(said(r.aylin.Say(topic, "/challenge"), "/challenge", nil))
	for _, c := range []*fake.Chat{topic, r.tg.Supergroup("Big")} {
		hello := r.bora.Say(c, "hello")
		r.want(said(r.aylin.Reply(hello, "/challenge"), "/challenge", &chat.Quote{Message: idOf(hello), From: userOf(r.bora)}))
	}
}

func TestAnAnonymousAdminHasNoID(t *testing.T) {
	r := running(t)
	ev := said(r.tg.Anonymous().Say(r.club, "/challenge"), "/challenge", nil)
	ev.From, ev.Language = chat.User{Name: "Club", Kind: chat.Anonymous}, ""
	r.want(ev)
}

func TestAnUpgradeIsHandledInOrderWithBothChats(t *testing.T) {
	r := newRig(t, fake.Options{}, Config{})
	before := r.aylin.Say(r.club, "/before")
	next := r.club.Upgrade(r.aylin)
	after := r.aylin.Say(next, "/after")
	moved := chat.Event{Kind: chat.Moved, Place: placeOf(r.club), MovedTo: placeOf(next).Chat}
	r.start(nil).want(said(before, "/before", nil), moved, moved, said(after, "/after", nil))
}

func TestJoiningAndLeavingAreOneEventEach(t *testing.T) {
	r := running(t)
	for _, c := range []*fake.Chat{r.club, r.aylin.Private()} {
		ev := chat.Event{Kind: chat.Left, Place: placeOf(c), Private: c != r.club, From: userOf(r.aylin), Language: "en"}
		c.Kick(r.aylin)
		r.want(ev)
		c.Add(r.aylin)
		ev.Kind = chat.Joined
		r.want(ev)
	}
	r.club.Mute(r.aylin, true)
	r.want()
	r.club.Mute(r.aylin, false)
	r.want(chat.Event{Kind: chat.Unmuted, Place: placeOf(r.club), From: userOf(r.aylin), Language: "en"})
}

func TestPresses(t *testing.T) {
	r := running(t)
	topic := r.tg.Forum("Forum").Topic(r.bora, "Games")
	m := r.post(topic, board)
	ev := chat.Event{Kind: chat.PressEvent, Place: placeOf(topic), From: userOf(r.bora), Language: "en", Message: idOf(m), Data: "c"}
	r.bora.Press(m, "C")
	r.want(ev)

	topic.Delete(m)
	r.bora.Press(m, "C").Answer()
	r.want(ev)
}

func TestEventIDsNameNobody(t *testing.T) {
	r := running(t)
	id, private := strconv.FormatInt(r.aylin.ID, 10), r.aylin.Private()
	r.aylin.Say(private, "c")
	private.Kick(r.aylin)
	r.tg.Push("callback_query", `{"id":"`+id+`7","from":{"id":`+id+`},"inline_message_id":"x","data":"c"}`)
	events := r.take()
	if len(events) != 3 {
		t.Fatalf("got %+v", events)
	}
	for _, ev := range events {
		if strings.Contains(string(ev.ID), id) {
			t.Errorf("%q holds %s", ev.ID, id)
		}
	}
}

func TestWhoIsAnAdmin(t *testing.T) {
	r := running(t)
	cem := r.tg.User("Cem", "")
	r.club.Promote(r.aylin)
	r.club.Promote(cem)
	for _, u := range []*fake.User{r.aylin, cem, r.bora, r.tg.Anonymous()} {
		u.Say(r.club, "/settings")
	}
	r.tg.Push("message", fmt.Sprintf(`{"chat":{"id":%d,"type":"group"},"sender_chat":{"id":-5,"type":"channel"},"text":"/settings"}`, r.club.ID()))
	events := r.take()
	for i, want := range []bool{true, true, false, true, false} {
		if got := isAdmin(t, events[i]); got != want {
			t.Errorf("sender %d: got %v", i, got)
		}
	}
	r.bora.Say(r.bora.Private(), "/settings")
	if !isAdmin(t, r.take()[0]) {
		t.Error("Bora is not the admin of his private chat")
	}
}

func isAdmin(t *testing.T, ev chat.Event) bool {
	t.Helper()
	is, err := ev.IsAdmin(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return is
}

func TestRepliesOutsideADiscussionGroupHaveNoThread(t *testing.T) {
	r := running(t)
	big := r.tg.Supergroup("Big")
	answer := r.bora.Reply(r.aylin.Say(big, "hello"), "hello")
	for range 2 {
		r.want(said(r.aylin.Reply(answer, "/challenge"), "/challenge", &chat.Quote{Message: idOf(answer), From: userOf(r.bora)}))
	}
	if n := r.tg.Calls("getChat"); n != 1 {
		t.Errorf("asked about the group %d times", n)
	}
}
