package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"mancalabot/bot"
	"mancalabot/store"
	"mancalabot/store/kv"
)

// failureGrace is how long the bot has to stop once its store has failed. A fault
// inside bbolt can leave a lock held, and whatever waits for that never stops.
const failureGrace = 5 * time.Second

// untilSignal returns a context that ends at an interrupt or SIGTERM. A second signal kills the process.
func untilSignal(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// withBot runs a bot on db for as long as adapters runs, whose context ends at
// a signal or when the store fails.
func withBot(ctx context.Context, db database, opts bot.Options, adapters func(context.Context, *bot.Bot, *store.Store) error) error {
	memory := findMemoryLimit()
	defer memory.apply()()
	ctx, stop := untilSignal(ctx)
	defer stop()

	st, err := openStore(ctx, db, opts.Log)
	if ctx.Err() != nil && (errors.Is(err, ctx.Err()) || errors.Is(err, context.Cause(ctx))) {
		opts.Log.Info("stopped while opening the database; the next start carries on")
		return nil
	} else if err != nil {
		return err
	}
	stopped := make(chan error, 1)
	go func() { stopped <- runBot(ctx, st, opts, memory, adapters) }()
	select {
	case err = <-stopped:
	case <-st.Failed():
		stop()
		select {
		case <-stopped:
		case <-time.After(failureGrace):
		}
	}
	if failure := st.Err(); failure != nil {
		return fmt.Errorf("stopped using %s: %w", db, failure)
	}
	return err
}

// openStore logs which file it has opened, since a relative path gives a new one in each folder.
func openStore(ctx context.Context, db database, log *slog.Logger) (*store.Store, error) {
	path, err := filepath.Abs(string(db))
	if err != nil {
		return nil, err
	}
	msg := "opened the database"
	if info, err := os.Stat(path); err != nil || info.Size() == 0 {
		msg = "the database is new; if you expected games in it, name the right file with --db"
	}
	st, err := store.Open(ctx, string(db), bot.Schema(), kv.Options{Log: log})
	if err == nil {
		log.Info(msg, "path", path)
	}
	return st, err
}

// runBot closes st when it is done. The bot outlives the adapters and the store
// outlives the bot, so that nothing is stopped while another part still uses it.
func runBot(ctx context.Context, st *store.Store, opts bot.Options, memory memoryLimit, adapters func(context.Context, *bot.Bot, *store.Store) error) (err error) {
	defer func() { err = errors.Join(err, st.Close()) }()

	opts.TableBytes = memory.forTables()
	b := bot.New(st, opts)
	botCtx, stopBot := context.WithCancel(context.WithoutCancel(ctx))
	var background sync.WaitGroup
	background.Go(func() { b.Run(botCtx) })
	defer background.Wait()
	defer stopBot()

	memory.report(opts.Log)
	return adapters(ctx, b, st)
}
