package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"mancalabot/bot"
	"mancalabot/store"
)

// withBot runs a bot on db for as long as adapters runs, whose context ends at
// a signal. The bot outlives the adapters and the store outlives the bot, so
// that nothing is stopped while another part still uses it.
func withBot(ctx context.Context, db database, opts bot.Options, adapters func(context.Context, *bot.Bot, *store.Store) error) (err error) {
	ctx, release := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer release()
	context.AfterFunc(ctx, release) // a second signal kills

	st, err := store.OpenWith(ctx, string(db), store.Options{Log: opts.Log})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, st.Close()) }()

	b := bot.New(st, opts)
	botCtx, stopBot := context.WithCancel(context.WithoutCancel(ctx))
	var background sync.WaitGroup
	background.Go(func() { b.Run(botCtx) })
	defer background.Wait()
	defer stopBot()

	return adapters(ctx, b, st)
}
