package outbox

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store"
	"mancalabot/store/kv"
)

// rig is a running outbox, with a platform whose answers the test decides.
type rig struct {
	*Outbox
	t     *testing.T
	start time.Time
	// answer is given the number of earlier calls to the chat.
	answer func(ctx context.Context, in chat.ID, earlier int) error

	mu    sync.Mutex
	calls map[chat.ID][]time.Duration
}

// bubble runs a test on a clock that jumps ahead whenever all are waiting.
func bubble(t *testing.T, answer func(context.Context, chat.ID, int) error, test func(*rig)) {
	synctest.Test(t, func(t *testing.T) {
		r := &rig{t: t, start: time.Now(), answer: answer, calls: map[chat.ID][]time.Duration{}}
		r.Outbox = startOutbox(t, r)
		test(r)
	})
}

// startOutbox runs an outbox on a new store until the test ends.
func startOutbox(t *testing.T, sender chat.Sender) *Outbox {
	st, err := store.Open(context.Background(), filepath.Join(t.TempDir(), "games.db"), store.NewSchema(), kv.Options{})
	if err != nil {
		t.Fatal(err)
	}
	o := New(Config{
		Store: st, Now: time.Now, Log: slog.New(slog.DiscardHandler),
		Senders: map[chat.Platform]chat.Sender{chat.Telegram: sender, chat.Discord: sender},
		Readers: map[store.SubjectKind]Reader{store.GameKind: read, tableKind: read},
	})
	var running sync.WaitGroup
	running.Go(func() { o.Run(t.Context()) })
	t.Cleanup(func() {
		running.Wait()
		if err := st.Close(); err != nil {
			t.Error(err)
		}
	})
	return o
}

// unpaintable is a chat whose boards make the painter panic.
const unpaintable chat.ID = "telegram:unpaintable"

// tableKind is a subject that is no game.
const tableKind store.SubjectKind = "table"

func read(tx *store.Tx, show store.Show) (View, bool) {
	board := tx.Boards(show.Subject)[0]
	return View{
		Board: &board, Optional: board.Guest,
		Draw: func(context.Context) chat.Message {
			if show.Chat == unpaintable {
				panic("out of paint")
			}
			return chat.Message{}
		},
	}, true
}

func (r *rig) Send(ctx context.Context, to chat.Place, _ chat.Message) (chat.MessageID, error) {
	r.mu.Lock()
	earlier := len(r.calls[to.Chat])
	r.calls[to.Chat] = append(r.calls[to.Chat], time.Since(r.start))
	r.mu.Unlock()
	return chat.MessageID(strconv.Itoa(earlier)), r.answer(ctx, to.Chat, earlier)
}

func (r *rig) Edit(context.Context, chat.Place, chat.MessageID, chat.Message) error { return nil }
func (r *rig) Delete(context.Context, chat.Place, chat.MessageID) error             { return nil }

func (r *rig) update(change func(*store.Tx)) {
	if err := r.Store.Update(func(tx *store.Tx) error { change(tx); return nil }); err != nil {
		r.t.Fatal(err)
	}
}

// addGame stores a game with one board, and queues that.
func (r *rig) addGame(in chat.ID) (game store.Subject) {
	r.update(func(tx *store.Tx) {
		g := tx.AddGame(store.Game{Match: match.Match{Stage: match.Choosing, Changed: r.start}, Boards: []store.Board{{Chat: in}}})
		game = store.GameSubject(g.ID)
		tx.Queue(in, game, store.Post)
	})
	return game
}

// queue has a new game's board sent to each chat.
func (r *rig) queue(ids ...chat.ID) {
	for _, id := range ids {
		r.addGame(id)
	}
	r.Wake(ids...)
}

func (r *rig) pass(d time.Duration) {
	<-time.After(d)
	synctest.Wait()
}

func (r *rig) wantCalls(in chat.ID, seconds ...time.Duration) {
	r.t.Helper()
	for i := range seconds {
		seconds[i] *= time.Second
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if !slices.Equal(r.calls[in], seconds) {
		r.t.Errorf("%s was called at %v, want %v", in, r.calls[in], seconds)
	}
}

func failing(times int, err error) func(context.Context, chat.ID, int) error {
	return func(_ context.Context, _ chat.ID, earlier int) error {
		if earlier < times {
			return err
		}
		return nil
	}
}

const club chat.ID = "telegram:club"

func TestBackOffDoublesUpToFiveMinutes(t *testing.T) {
	bubble(t, failing(11, errors.New("502")), func(r *rig) {
		r.queue(club)
		r.pass(time.Hour)
		r.wantCalls(club, 0, 1, 3, 7, 15, 31, 63, 127, 255, 511, 811, 1111)
		if n := r.Backlog(); n != 0 {
			t.Errorf("%d chats still have work", n)
		}
	})
}

func TestRetryAfterHoldsEvenWhenMoreIsQueued(t *testing.T) {
	bubble(t, failing(1, &chat.SendError{Fault: chat.Throttled, RetryAfter: 40 * time.Second}), func(r *rig) {
		r.queue(club)
		r.pass(10 * time.Second)
		r.queue(club)
		r.pass(time.Hour)
		r.wantCalls(club, 0, 40, 40)
	})
}

func TestWhatCannotBeDeliveredWaitsForTheChatsNextEvent(t *testing.T) {
	for fault, want := range map[chat.Fault][]time.Duration{
		chat.Unreachable: {0, 120, 120}, // the whole chat is parked
		chat.NoThread:    {0, 60, 120},  // a board whose topic is closed waits alone
	} {
		bubble(t, failing(1, &chat.SendError{Fault: fault}), func(r *rig) {
			r.queue(club)
			r.pass(time.Minute)
			r.queue(club)
			r.pass(time.Minute)
			r.NoteEvent(club)
			r.pass(time.Hour)
			r.wantCalls(club, want...)
		})
	}
}

func TestSilentPlatformHoldsUpNoOther(t *testing.T) {
	hang := func(ctx context.Context, in chat.ID, earlier int) error {
		if in.Platform() == chat.Telegram && earlier == 0 {
			<-ctx.Done()
		}
		return ctx.Err()
	}
	bubble(t, hang, func(r *rig) {
		ids := []chat.ID{club}
		for n := range maxWorkers {
			ids = append(ids, chat.Telegram.Chat(fmt.Sprint(n)))
		}
		r.pass(0)
		r.queue(append(ids, "discord:guild")...)
		r.pass(time.Hour)
		r.wantCalls("discord:guild", 0)
		r.wantCalls(club, 0, 31)
	})
}

func TestPanicCostsOneBoard(t *testing.T) {
	bubble(t, failing(0, nil), func(r *rig) {
		r.queue(unpaintable)
		r.Post(Reply{To: chat.Place{Chat: unpaintable}})
		r.pass(time.Hour)
		r.wantCalls(unpaintable, 0)
	})
}

func TestAReplyThatCannotBeFinishedGoesOutAsItWas(t *testing.T) {
	reply := Reply{
		To: chat.Place{Chat: club}, Message: chat.Message{Text: make(chat.Text, 1)},
		Finish: func(context.Context, chat.Message) chat.Message { panic("out of paint") },
	}
	bubble(t, failing(0, nil), func(r *rig) {
		r.Post(reply)
		r.Respond(r.t.Context(), chat.Event{Place: reply.To, Responder: r}, nil, []Reply{reply}, false)
		r.pass(time.Hour)
		r.wantCalls(club, 0, 0)
	})
}

func TestShutdownStopsSlowWork(t *testing.T) {
	var stopped error
	bubble(t, failing(0, nil), func(r *rig) {
		r.Post(Reply{To: chat.Place{Chat: club}, Finish: func(ctx context.Context, m chat.Message) chat.Message {
			<-ctx.Done()
			stopped = ctx.Err()
			return m
		}})
		r.pass(time.Second)
	})
	if !errors.Is(stopped, context.Canceled) {
		t.Errorf("the work ended with %v", stopped)
	}
}

func TestRepliesAreBoundedAndExpire(t *testing.T) {
	var replies []Reply
	for n := range 2 * maxReplies {
		replies = append(replies, Reply{To: chat.Place{Chat: club}, For: chat.UserID(fmt.Sprint(n))})
	}
	for wait, want := range map[time.Duration]int{replyLife / 2: 1 + maxReplies, 2 * replyLife: 1} {
		bubble(t, failing(1, &chat.SendError{Fault: chat.Throttled, RetryAfter: wait}), func(r *rig) {
			r.Post(replies[0])
			r.pass(time.Second)
			r.Post(replies[1:]...)
			r.pass(time.Hour)
			if got := len(r.calls[club]); got != want {
				t.Errorf("after a wait of %v there were %d calls, want %d", wait, got, want)
			}
		})
	}
}

func TestPicturesThatWaitAreBoundedForEachPersonAndInAll(t *testing.T) {
	const size = maxOwnAttached / 2
	picture := chat.Message{Image: &chat.Image{Data: make([]byte, size)}}
	bubble(t, failing(1, &chat.SendError{Fault: chat.Throttled, RetryAfter: time.Minute}), func(r *rig) {
		r.Post(Reply{To: chat.Place{Chat: club}})
		r.pass(time.Second)
		post := func(who string, m chat.Message) (all, own int) {
			for n := range 5 {
				m.Text = chat.Text{{Text: fmt.Sprint(n)}}
				r.Post(Reply{To: chat.Place{Chat: club}, For: chat.UserID(who), Message: m})
			}
			r.Outbox.mu.Lock()
			defer r.Outbox.mu.Unlock()
			return r.attachedFor(chat.UserID(who))
		}
		for n := range 10 {
			if all, _ := post(fmt.Sprint(n), picture); all != min((n+1)*maxOwnAttached, maxAttached) {
				t.Errorf("%d people have %d bytes waiting", n+1, all)
			}
		}
		if _, own := post("aylin", chat.Message{File: &chat.File{Data: make([]byte, size)}}); own != maxOwnAttached {
			t.Errorf("%d bytes of her files wait", own)
		}
		r.pass(time.Hour)
		if got := len(r.calls[club]); got != 2+10*5+2 {
			t.Errorf("there were %d calls", got)
		}
	})
}

func TestAGuestBoardThatLostItsMessageHoldsUpNothing(t *testing.T) {
	const card chat.ID = "telegram:card"
	bubble(t, failing(1, &chat.SendError{Fault: chat.Unreachable}), func(r *rig) {
		r.update(func(tx *store.Tx) {
			old := tx.AddGame(store.Game{Match: match.Match{Stage: match.Ended}, Boards: []store.Board{{Chat: card, Guest: true}}})
			tx.Queue(card, store.GameSubject(old.ID), store.Edit)
		})
		r.queue(card)
		r.pass(time.Minute)
		r.wantCalls(card, 0, 0)
	})
}

func TestASubjectThatIsNoGameIsPostedOnceAndThenEdited(t *testing.T) {
	table := store.Subject{Kind: tableKind, ID: 7}
	bubble(t, failing(0, nil), func(r *rig) {
		r.update(func(tx *store.Tx) { tx.SaveBoards(table, []store.Board{{Chat: club}}) })
		for range 2 {
			r.update(func(tx *store.Tx) { tx.Queue(club, table, store.Edit) })
			r.Wake(club)
			r.pass(time.Minute)
		}
		r.update(func(tx *store.Tx) {
			if id, ok := tx.SubjectAt(club, "0"); !ok || id != table {
				t.Errorf("the message shows %v", id)
			}
		})
		r.wantCalls(club, 0)
	})
}

func TestParkingGivesUpAwaitedThreads(t *testing.T) {
	const channel, elsewhere chat.ID = "discord:channel", "discord:elsewhere"
	bubble(t, failing(1, &chat.SendError{Fault: chat.Unreachable}), func(r *rig) {
		r.Readers[store.GameKind] = func(tx *store.Tx, show store.Show) (View, bool) {
			view, ok := read(tx, show)
			if show.Subject.Game() == 2 && show.Chat == channel {
				view.Thread = &Thread{Failed: func(tx *store.Tx) []Request {
					tx.Queue(elsewhere, show.Subject, store.Post)
					return []Request{{Chat: elsewhere}}
				}}
			}
			if show.Chat == elsewhere {
				view.Board.Chat = elsewhere
			}
			return view, ok
		}
		r.queue(channel, channel)
		r.pass(time.Minute)
		r.wantCalls(channel, 0)
		r.wantCalls(elsewhere, 0)
	})
}
