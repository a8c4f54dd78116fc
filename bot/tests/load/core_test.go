//go:build unix

package load

import (
	"context"
	"encoding/binary"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"mancalabot/bot/bottest"
	fake "mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

// BenchmarkCore sets the core, with no adapter, against bbolt committing one
// small write at a time.
func BenchmarkCore(b *testing.B) {
	const turns, moves, commits = 8, 5000, 1000
	rig := newArchive(b, smallArchive).Rig
	rooms := serveRooms(rig, chats)
	tables := newTables(b, func(n int) room { return rooms[groupID(n)] })
	commit := bareCommit(b)

	var ours, bare meter
	for b.Loop() {
		for range turns {
			ours.measure(moves, func() { play(tables, moves) })
			for range commits {
				bare.measure(1, commit)
			}
		}
	}
	report(b, map[string]float64{
		"moves/s":        ours.rate(),
		"cpu-µs/move":    ours.cpuMicros(),
		"bare-commits/s": bare.rate(),
		"times-bare":     ours.rate() / bare.rate(),
	})
}

// bareCommit returns a function that overwrites one value of about a game's size.
func bareCommit(b *testing.B) func() {
	db, err := bolt.Open(filepath.Join(b.TempDir(), "bare.db"), 0o600, nil)
	bottest.Must(b, err)
	b.Cleanup(func() { bottest.Must(b, db.Close()) })
	write := func(from, to uint64) {
		bottest.Must(b, db.Update(func(tx *bolt.Tx) error {
			bucket, err := tx.CreateBucketIfNotExists([]byte("games"))
			for n := from; n < to && err == nil; n++ {
				err = bucket.Put(binary.BigEndian.AppendUint64(nil, n), make([]byte, 512))
			}
			return err
		}))
	}
	for n := uint64(0); n < smallArchive; n += 100 {
		write(n, n+100)
	}
	random := rand.New(rand.NewPCG(5, 5))
	return func() {
		n := random.Uint64N(smallArchive)
		write(n, n+1)
	}
}

func groupID(n int) chat.ID { return chat.Telegram.Chat(strconv.Itoa(-1 - n)) }

var serial atomic.Int64

// newNumber counts up from a number so large that all have as many digits.
func newNumber() string { return strconv.FormatInt(100_000_000+serial.Add(1), 10) }

func newEventID() chat.EventID { return chat.EventID("telegram:" + newNumber()) }

func newEvent(kind chat.EventKind, in chat.ID, who match.Player) chat.Event {
	from := chat.User{ID: chat.UserID(who.ID), Name: who.Name, Handle: who.Handle}
	return chat.Event{ID: newEventID(), Kind: kind, Place: chat.Place{Chat: in}, From: from, IsAdmin: chat.EveryoneIsAdmin}
}

// handle gives the core an event, which it must not refuse.
func handle(rig *bottest.Rig, ev chat.Event) {
	if answer := rig.Handle(ev); len(answer.Notice) > 0 {
		rig.T.Fatalf("%s%s: answered %q", ev.Text, ev.Data, answer.Notice)
	}
}

// shown is a message that was sent or edited.
type shown struct {
	chat.Message
	id chat.MessageID
}

// sender is a platform that takes no time.
type sender func(chat.ID, shown)

func (s sender) Send(ctx context.Context, to chat.Place, m chat.Message) (chat.MessageID, error) {
	id := chat.MessageID(newNumber())
	return id, s.Edit(ctx, to, id, m)
}

func (s sender) Edit(_ context.Context, at chat.Place, id chat.MessageID, m chat.Message) error {
	s(at.Chat, shown{m, id})
	return nil
}

func (sender) Delete(context.Context, chat.Place, chat.MessageID) error { return nil }

// serveRooms serves n groups with no adapter, and drops what the bot says in any other.
func serveRooms(rig *bottest.Rig, n int) map[chat.ID]*coreRoom {
	rooms := map[chat.ID]*coreRoom{}
	for i := range n {
		rooms[groupID(i)] = &coreRoom{rig: rig, id: groupID(i), people: [2]match.Player{person(2 * i), person(2*i + 1)}, boards: make(chan shown, 1)}
	}
	rig.Options.Senders[chat.Telegram] = sender(func(in chat.ID, m shown) {
		if r := rooms[in]; r != nil {
			r.boards <- m
		}
	})
	serve(rig)
	return rooms
}

type coreRoom struct {
	rig    *bottest.Rig
	id     chat.ID
	people [2]match.Player
	boards chan shown
	board  shown
}

func (r *coreRoom) say(who engine.Side, text string) []string {
	ev := newEvent(chat.MessageEvent, r.id, r.people[who])
	ev.Text = text
	return r.nextBoard(ev)
}

func (r *coreRoom) press(who engine.Side, data string) []string {
	ev := newEvent(chat.PressEvent, r.id, r.people[who])
	ev.Message, ev.Data = r.board.id, data
	return r.nextBoard(ev)
}

func (r *coreRoom) nextBoard(ev chat.Event) (data []string) {
	handle(r.rig, ev)
	select {
	case r.board = <-r.boards:
	case <-time.After(fake.WaitTimeout):
		r.rig.T.Fatalf("no board came for %s%s", ev.Text, ev.Data)
	}
	if len(r.board.Buttons) > 0 {
		for _, button := range r.board.Buttons[0] {
			data = append(data, button.Data)
		}
	}
	return data
}
