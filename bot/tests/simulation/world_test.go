package simulation

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"mancalabot/bot"
	"mancalabot/bot/bottest/fakechat"
	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// room is a chat: a group, a private chat, or one in which the bot is a guest.
type room struct {
	// ids grows when the chat is upgraded.
	ids []chat.ID
	// people has the admin first.
	people []*person
	// invited are the players of its games, who may have joined from elsewhere.
	invited map[chat.UserID]bool
	past    []*intent
	// posts are the new messages that the bot knows to have arrived.
	posts               []chat.Message
	style               string
	daily               dailyPost
	private, guest      bool
	blocked, wasBlocked bool
}

func (r *room) id() chat.ID { return r.ids[len(r.ids)-1] }

func (r *room) isAdmin(who *person) bool { return who == r.people[0] }

func (r *room) has(who chat.UserID) bool {
	return slices.ContainsFunc(r.people, func(p *person) bool { return p.ID == who })
}

// isGroup reports whether several people can type to the bot in a room.
func (r *room) isGroup() bool { return !r.private && !r.guest }

// redelivers tells the platform that keeps an event until it is confirmed from
// the one whose events have their own route, and are lost in a crash.
func (r *room) redelivers() bool { return r.id().Platform() == chat.Telegram }

// world is one seed's run. It has one goroutine and one source of chance.
type world struct {
	t     *testing.T
	seed  uint64
	rand  *rand.Rand
	now   time.Time
	plant plant
	// faultRate scales the odds of every fault.
	faultRate float64

	hall    *fakechat.Hall
	links   map[chat.Platform]*link
	rooms   map[chat.ID]*room
	groups  []*room
	pending []*intent
	events  int

	path   string
	store  *store.Store
	bot    *bot.Bot
	sender chat.Sender
	dead   bool
	// stopped is when the bot last died.
	stopped time.Time

	games       []*game
	tournaments []tournament
	// everybody is in the order of their coming, which a map would not keep.
	everybody []*person
	people    map[chat.UserID]*person
	// handles has everybody who has had each.
	handles map[string][]chat.UserID
	// cause is nil once its effects have been observed.
	cause *cause
	// tookEffect has each event that the bot has stored, and whether it changed a game.
	tookEffect map[chat.EventID]bool

	// deed names what is being done.
	deed  string
	tally map[string]int
	trace []string
	err   error
}

// scenario fills a simulator with chats and people, and has them act.
type scenario func(*world)

// simulate plays one seed with its store at path.
func simulate(t *testing.T, path string, seed uint64, play scenario, p plant) *world {
	w := newWorld(t, path, seed, p)
	play(w)
	if w.err == nil {
		w.finish()
	}
	w.must(errors.Join(w.store.Close(), os.Remove(w.path)))
	return w
}

func newWorld(t *testing.T, path string, seed uint64, p plant) *world {
	w := &world{
		t: t, seed: seed, rand: rand.New(rand.NewPCG(seed, 0)), now: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC), plant: p, path: path,
		rooms: map[chat.ID]*room{}, people: map[chat.UserID]*person{}, tookEffect: map[chat.EventID]bool{}, tally: map[string]int{},
		handles: map[string][]chat.UserID{}, links: map[chat.Platform]*link{chat.Telegram: {}, chat.Discord: {}},
	}
	w.hall = fakechat.New(t, w.clock)
	w.sender = faultySender{w}
	if p.sender != nil {
		w.sender = p.sender(w.sender)
	}
	// Worlds with few rooms and faults play games to the end.
	w.faultRate = pick(w, []float64{0.2, 1, 1, 3})
	w.start()
	return w
}

func (w *world) addRoom(id chat.ID, people ...*person) *room {
	r := &room{ids: []chat.ID{id}, people: people, invited: map[chat.UserID]bool{}}
	w.rooms[id] = r
	return r
}

func (w *world) addGroup(on chat.Platform, people ...*person) *room {
	r := w.addRoom(on.Chat(fmt.Sprint("room", len(w.groups))), people...)
	w.groups = append(w.groups, r)
	return r
}

// allRooms returns the groups, and then the private chats.
func (w *world) allRooms() []*room {
	all := slices.Clone(w.groups)
	for _, p := range w.everybody {
		all = append(all, p.room)
	}
	return all
}

// runBot lets the bot handle events and send messages, unless either is delayed.
func (w *world) runBot() {
	w.restartIfDead()
	for slices.ContainsFunc(w.pending, w.arrives) && w.err == nil && !w.injects("delayed event", 0.1) {
		w.deliverNext(anyEvent)
		w.restartIfDead()
	}
	if !w.injects("delayed delivery", 0.1) {
		w.settle()
	}
	w.pass(time.Duration(w.rand.IntN(20_000)) * time.Millisecond)
}

// endFaults lets the bot catch up, with nothing going wrong from now on.
func (w *world) endFaults() {
	w.faultRate = 0
	w.reconnect(1)
	for _, r := range w.rooms {
		r.blocked = false
	}
	w.drain()
}

// finish asks for whatever the bot owes only on request, and checks the outcome.
func (w *world) finish() {
	w.endFaults()
	// A chat that was parked is owed nothing until its next event.
	for _, r := range w.allRooms() {
		if r.wasBlocked && !r.people[0].goneForGood {
			w.say(r, r.people[0], "/help", aim{})
		}
	}
	for _, g := range w.games {
		for _, r := range w.roomsOf(g) {
			if g.erased[r] == g.Rev {
				w.sayAbout(g, r, r.people[0], "/board", aim{})
			}
		}
	}
	w.drain()
	w.checkEnd()
}

// drain hands over every event, and waits longer than any back-off.
func (w *world) drain() {
	for len(w.pending) > 0 {
		w.deliverNext(anyEvent)
	}
	for range 2 {
		w.pass(time.Hour)
		w.settle()
	}
}

func (w *world) event(r *room, kind chat.EventKind, who *person) *intent {
	w.events++
	id := fmt.Sprint("e", w.events)
	ev := chat.Event{ID: chat.EventID(id), Kind: kind, Place: chat.Place{Chat: r.id()}, From: who.User, Message: chat.MessageID(id)}
	ev.Private, ev.Guest = r.private, r.guest
	ev.IsAdmin = func(context.Context) (bool, error) { return r.isAdmin(who), nil }
	if !r.redelivers() {
		ev.Via = w.sender
	}
	return &intent{Event: ev, who: who, room: r, deed: w.deed}
}

func (w *world) post(in *intent) { w.pending = append(w.pending, in) }

func anyEvent(*intent) bool { return true }

// deliverNext hands the bot a pending event: usually the oldest that fits.
func (w *world) deliverNext(fits func(*intent) bool) {
	if len(w.pending) > 1 && w.injects("reordered events", 0.3) {
		i := 1 + w.rand.IntN(len(w.pending)-1)
		w.pending[0], w.pending[i] = w.pending[i], w.pending[0]
	}
	i := slices.IndexFunc(w.pending, func(in *intent) bool { return w.arrives(in) && fits(in) })
	if i < 0 || w.dead {
		return
	}
	in := w.pending[i]
	w.pending = slices.Delete(w.pending, i, i+1)
	if w.deliver(in); w.dead && in.room.redelivers() {
		w.pending = slices.Insert(w.pending, 0, in)
	}
}

func (w *world) deliver(in *intent) {
	w.tally["events"]++
	if command, _, _ := strings.Cut(in.Text, " "); command != "" {
		w.tally[command]++
	}
	w.trace = append(w.trace, fmt.Sprintf("%s in %s from %s: %s%s on %s", in.ID, in.Chat, in.From.Name, in.Text, in.Data, in.Message))
	if w.injects("crash before a commit", 0.015) {
		w.crash()
		w.handle(in.Event)
		return
	}
	in.room.past = append(in.room.past, in)

	// Delivery may have moved a board to a chat's new id, or cleared a game's queue.
	w.cause = &cause{all: in.game != nil && in.game.Stage == match.Ended}
	w.observe()
	_, repeat := w.tookEffect[in.ID]
	if w.cause = (&cause{event: in}); repeat {
		w.cause.event = nil
	}
	answer := w.handle(in.Event)
	if !repeat && len(answer.Notice) > 0 && !strings.HasSuffix(answer.Notice.String(), " is coming.") && w.tookEffect[in.ID] {
		w.fail(errAnswer, "%s took effect, and was refused with %q", in.ID, answer.Notice)
	}
	if !w.dead && w.injects("crash after a commit", 0.015) {
		w.crash()
	}
}

func (w *world) handle(ev chat.Event) chat.Answer {
	defer w.observe()
	if w.plant.alter != nil && !w.dead {
		w.plant.alter(w, &ev)
	}
	if w.plant.drop != nil && !w.dead && w.plant.drop(w) {
		return chat.Answer{}
	}
	answer, err := w.bot.Handle(context.Background(), ev)
	w.must(err)
	if w.plant.afterEvent != nil && !w.dead {
		w.update(func(tx *store.Tx) { w.plant.afterEvent(w, tx, ev) })
	}
	if w.plant.notice != nil {
		answer.Notice = w.plant.notice
	}
	return answer
}

func (w *world) settle() {
	// A delivery may have started a clock, and so moved its timers.
	w.cause = &cause{}
	w.observe()
	w.cause = &cause{timers: true}
	w.bot.Settle(crashingContext{context.Background(), w})
	w.observe()
	if !w.dead {
		w.checkNothingDue()
		w.view(w.checkStoppedClocks)
	}
	w.restartIfDead()
}

// crash stops the bot at once. Its code runs on to the end of the call,
// but reaches neither the file nor a platform.
func (w *world) crash() {
	w.tally["crashes"]++
	w.stop()
}

func (w *world) stop() {
	w.dead, w.stopped = true, w.now
	w.must(w.store.Close())
}

func (w *world) restartIfDead() {
	if w.dead {
		w.start()
		w.checkRestart(w.now.Sub(w.stopped))
	}
}

func (w *world) start() {
	var err error
	w.store, err = store.Open(w.path)
	w.must(err)
	if w.plant.atStart != nil {
		w.update(func(tx *store.Tx) { w.plant.atStart(w, tx) })
	}
	w.dead = false
	senders := map[chat.Platform]chat.Sender{}
	for _, p := range platforms {
		l := listener{w.sender, w, p}
		if w.links[p].deafFor, senders[p] = 0, l; w.plant.listener != nil {
			senders[p] = w.plant.listener(l)
		}
	}
	w.bot = bot.New(w.store, bot.Options{Senders: senders, Now: w.clock, Random: w.rand.IntN})
}

func (w *world) game(id match.ID) *game { return w.games[id-1] }

func (w *world) clock() time.Time { return w.now }

func (w *world) chance(p float64) bool { return w.rand.Float64() < p }

func pick[T any](w *world, from []T) T { return from[w.rand.IntN(len(from))] }

// count lists what even if it did not happen, so that [checkMix] finds it missing.
func (w *world) count(what string, happened bool) {
	n := w.tally[what]
	if happened {
		n++
	}
	w.tally[what] = n
}

func (w *world) note(what string) {
	w.tally[what]++
	w.trace = append(w.trace, what)
}

// fail keeps the first breach, since the rest follow from it.
func (w *world) fail(kind error, format string, args ...any) {
	if w.err == nil {
		w.err = fmt.Errorf("%w: %s", kind, fmt.Sprintf(format, args...))
		w.trace = append(w.trace, "BREACH")
	}
}

func (w *world) must(err error) {
	if err != nil {
		w.t.Fatal(err)
	}
}
