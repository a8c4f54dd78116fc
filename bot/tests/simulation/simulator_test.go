package simulation

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"mancalabot/bot/bottest"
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
	past    []*request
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

// redelivers is true on Telegram, which keeps an event until the bot confirms it.
// On Discord an event is answered by a route of its own, and is lost in a crash.
func (r *room) redelivers() bool { return r.id().Platform() == chat.Telegram }

// simulator is one seed's run. It has one goroutine and one source of chance.
type simulator struct {
	*bottest.Rig
	seed    uint64
	rand    *rand.Rand
	planted plantedFault
	// faultRate scales the odds of every fault.
	faultRate float64

	screens     *fakechat.Hall
	connections map[chat.Platform]*connection
	rooms       map[chat.ID]*room
	groups      []*room
	pending     []*request
	events      int

	sender chat.Sender
	dead   bool
	// stopped is when the bot last died.
	stopped time.Time

	games       []*game
	tournaments []tournament
	// everybody is people in a fixed order, for whatever a seed must repeat.
	everybody []*person
	people    map[chat.UserID]*person
	// handles lists everybody who has ever had each username.
	handles map[string][]chat.UserID
	// cause is nil once its effects have been observed.
	cause *cause
	// tookEffect has each event that the bot has stored, and whether it changed a game.
	tookEffect map[chat.EventID]bool

	// action names what is being done.
	action string
	counts map[string]int
	trace  []string
	err    error
}

// scenario fills a simulator with chats and people, and has them act.
type scenario func(*simulator)

// newRig returns a rig for any number of seeds.
func newRig(t *testing.T) *bottest.Rig {
	rig := bottest.New(t)
	rig.Path = fakechat.StorePath(t)
	return rig
}

// simulate plays one seed, from an empty store.
func simulate(rig *bottest.Rig, seed uint64, play scenario, p plantedFault) *simulator {
	sim := &simulator{
		Rig: rig, seed: seed, rand: rand.New(rand.NewPCG(seed, 0)), planted: p, screens: fakechat.New(rig.T, rig.Clock.Now),
		rooms: map[chat.ID]*room{}, people: map[chat.UserID]*person{}, handles: map[string][]chat.UserID{},
		tookEffect: map[chat.EventID]bool{}, counts: map[string]int{}, connections: map[chat.Platform]*connection{},
	}
	sim.faultRate, sim.sender = pick(sim, []float64{0.2, 1, 1, 3}), faultySender{sim}
	if p.sender != nil {
		sim.sender = p.sender(sim.sender)
	}
	for _, on := range platforms {
		l := listener{sim.sender, sim, on}
		if sim.connections[on], rig.Options.Senders[on] = (&connection{}), l; p.listener != nil {
			rig.Options.Senders[on] = p.listener(l)
		}
	}
	rig.Options.Random = sim.rand.IntN
	rig.Clock.Advance(bottest.Epoch.Sub(rig.Clock.Now()))
	sim.start()
	if play(sim); sim.err == nil {
		sim.finish()
	}
	rig.Stop()
	sim.must(os.Remove(rig.Path))
	return sim
}

func (sim *simulator) addRoom(id chat.ID, people ...*person) *room {
	r := &room{ids: []chat.ID{id}, people: people, invited: map[chat.UserID]bool{}}
	sim.rooms[id] = r
	return r
}

func (sim *simulator) addGroup(on chat.Platform, people ...*person) *room {
	r := sim.addRoom(on.Chat(fmt.Sprint("room", len(sim.groups))), people...)
	sim.groups = append(sim.groups, r)
	return r
}

// allRooms returns the groups, and then the private chats.
func (sim *simulator) allRooms() []*room {
	all := slices.Clone(sim.groups)
	for _, p := range sim.everybody {
		all = append(all, p.room)
	}
	return all
}

// runBot lets the bot handle events and send messages, unless either is delayed.
func (sim *simulator) runBot() {
	sim.restartIfDead()
	for slices.ContainsFunc(sim.pending, sim.arrives) && sim.err == nil && !sim.injects("delayed event", 0.1) {
		sim.deliverNext(anyEvent)
		sim.restartIfDead()
	}
	if !sim.injects("delayed delivery", 0.1) {
		sim.settle()
	}
	sim.advance(time.Duration(sim.rand.IntN(20_000)) * time.Millisecond)
}

// endFaults lets the bot catch up, with nothing going wrong from now on.
func (sim *simulator) endFaults() {
	sim.faultRate = 0
	sim.reconnect(1)
	for _, r := range sim.rooms {
		r.blocked = false
	}
	sim.drain()
}

// finish asks for whatever the bot owes only on request, and checks the outcome.
func (sim *simulator) finish() {
	sim.endFaults()
	// A chat that was parked is owed nothing until its next event.
	for _, r := range sim.allRooms() {
		if r.wasBlocked && !r.people[0].goneForGood {
			sim.say(r, r.people[0], "/help", noChange)
		}
	}
	for _, g := range sim.games {
		for _, r := range sim.roomsOf(g) {
			if g.deletedAt[r] == g.Rev {
				sim.sayAbout(g, r, r.people[0], "/board", noChange)
			}
		}
	}
	sim.drain()
	sim.checkEnd()
}

// drain hands over every event, and waits longer than any back-off.
func (sim *simulator) drain() {
	for len(sim.pending) > 0 {
		sim.deliverNext(anyEvent)
	}
	for range 2 {
		sim.advance(time.Hour)
		sim.settle()
	}
}

func (sim *simulator) event(r *room, kind chat.EventKind, who *person) *request {
	sim.events++
	id := fmt.Sprint("e", sim.events)
	ev := chat.Event{ID: chat.EventID(id), Kind: kind, Place: chat.Place{Chat: r.id()}, From: who.User, Message: chat.MessageID(id)}
	ev.Private, ev.Guest = r.private, r.guest
	ev.IsAdmin = func(context.Context) (bool, error) { return r.isAdmin(who), nil }
	if !r.redelivers() {
		ev.Responder = sim.sender
	}
	return &request{Event: ev, who: who, room: r, action: sim.action}
}

func (sim *simulator) post(in *request) { sim.pending = append(sim.pending, in) }

func anyEvent(*request) bool { return true }

// deliverNext hands the bot a pending event: usually the oldest that fits.
func (sim *simulator) deliverNext(fits func(*request) bool) {
	if len(sim.pending) > 1 && sim.injects("reordered events", 0.3) {
		i := 1 + sim.rand.IntN(len(sim.pending)-1)
		sim.pending[0], sim.pending[i] = sim.pending[i], sim.pending[0]
	}
	i := slices.IndexFunc(sim.pending, func(in *request) bool { return sim.arrives(in) && fits(in) })
	if i < 0 || sim.dead {
		return
	}
	in := sim.pending[i]
	sim.pending = slices.Delete(sim.pending, i, i+1)
	if sim.deliver(in); sim.dead && in.room.redelivers() {
		sim.pending = slices.Insert(sim.pending, 0, in)
	}
}

func (sim *simulator) deliver(in *request) {
	sim.counts["events"]++
	if command, _, _ := strings.Cut(in.Text, " "); command != "" {
		sim.counts[command]++
	}
	sim.trace = append(sim.trace, fmt.Sprintf("%s in %s from %s: %s%s on %s", in.ID, in.Chat, in.From.Name, in.Text, in.Data, in.Message))
	if sim.injects("crash before a commit", 0.015) {
		sim.crash()
		sim.handle(in.Event)
		return
	}
	in.room.past = append(in.room.past, in)

	// Delivery may have moved a board to a chat's new id, or cleared a game's queue.
	sim.cause = &cause{all: in.game != nil && in.game.Stage == match.Ended}
	sim.observe()
	_, repeat := sim.tookEffect[in.ID]
	if sim.cause = (&cause{event: in}); repeat {
		sim.cause.event = nil
	}
	answer := sim.handle(in.Event)
	if !repeat && len(answer.Notice) > 0 && !strings.HasSuffix(answer.Notice.String(), " is coming.") && sim.tookEffect[in.ID] {
		sim.fail(errAnswer, "%s took effect, and was refused with %q", in.ID, answer.Notice)
	}
	if !sim.dead && sim.injects("crash after a commit", 0.015) {
		sim.crash()
	}
}

func (sim *simulator) handle(ev chat.Event) chat.Answer {
	defer sim.observe()
	if sim.planted.alter != nil && !sim.dead {
		sim.planted.alter(sim, &ev)
	}
	if sim.planted.drop != nil && !sim.dead && sim.planted.drop(sim) {
		return chat.Answer{}
	}
	answer := sim.Handle(ev)
	if sim.planted.afterEvent != nil && !sim.dead {
		sim.Update(func(tx *store.Tx) { sim.planted.afterEvent(sim, tx, ev) })
	}
	if sim.planted.notice != nil {
		answer.Notice = sim.planted.notice
	}
	return answer
}

func (sim *simulator) settle() {
	// A delivery may have started a clock, and so moved its timers.
	sim.cause = &cause{}
	sim.observe()
	sim.cause = &cause{timers: true}
	sim.Bot.Settle(crashingContext{context.Background(), sim})
	sim.observe()
	if !sim.dead {
		sim.checkNothingDue()
		sim.View(sim.checkStoppedClocks)
	}
	sim.restartIfDead()
}

// crash stops the bot at once. Its code runs on to the end of the call,
// but reaches neither the file nor a platform.
func (sim *simulator) crash() {
	sim.counts["crashes"]++
	sim.stop()
}

func (sim *simulator) stop() {
	sim.dead, sim.stopped = true, sim.now()
	sim.Stop()
}

func (sim *simulator) restartIfDead() {
	if sim.dead {
		sim.start()
		sim.checkRestart(sim.now().Sub(sim.stopped))
	}
}

func (sim *simulator) start() {
	if sim.planted.atStart != nil {
		sim.Update(func(tx *store.Tx) { sim.planted.atStart(sim, tx) })
	}
	for _, c := range sim.connections {
		c.heldFor = 0
	}
	sim.dead = false
	sim.Start()
}

func (sim *simulator) game(id match.ID) *game { return sim.games[id-1] }

func (sim *simulator) now() time.Time { return sim.Clock.Now() }

func (sim *simulator) chance(p float64) bool { return sim.rand.Float64() < p }

func pick[T any](sim *simulator, from []T) T { return from[sim.rand.IntN(len(from))] }

// count makes an entry even for what did not happen, so that a long run reports it as too rare.
func (sim *simulator) count(what string, happened bool) {
	n := sim.counts[what]
	if happened {
		n++
	}
	sim.counts[what] = n
}

func (sim *simulator) note(what string) {
	sim.counts[what]++
	sim.trace = append(sim.trace, what)
}

// fail keeps the first breach, since the rest follow from it.
func (sim *simulator) fail(kind error, format string, args ...any) {
	if sim.err == nil {
		sim.err = fmt.Errorf("%w: %s", kind, fmt.Sprintf(format, args...))
		sim.trace = append(sim.trace, "BREACH")
	}
}

func (sim *simulator) must(err error) { bottest.Must(sim.T, err) }
