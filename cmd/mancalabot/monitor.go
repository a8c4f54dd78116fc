package main

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"mancalabot/bot"
	"mancalabot/bot/chat"
)

const (
	// probeEvery spares the disk a sync for every request.
	probeEvery = 5 * time.Second
	// failingFor is how long a refused event counts against the store. A nearly
	// full disk can have room for a probe and none for a move.
	failingFor = time.Minute
	// answerWithin turns a disk that hangs into an answer.
	answerWithin = 5 * time.Second
)

// monitor tells an operator how a running bot is.
type monitor struct {
	db       database
	probe    func() error
	stats    func() bot.Stats
	adapters map[chat.Platform]adapter
	backups  *backups // nil if there are none
	log      *slog.Logger

	mu             sync.Mutex
	probed, failed time.Time
	probeErr       error
	failures       uint64
}

// serve answers on listener until ctx ends.
func (m *monitor) serve(ctx context.Context, listener net.Listener) {
	server := &http.Server{
		Handler:     m.handler(),
		ReadTimeout: answerWithin,
		IdleTimeout: 2 * time.Minute,
		ErrorLog:    slog.NewLogLogger(m.log.Handler(), slog.LevelWarn),
	}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	m.log.Info("serving /healthz and /metrics", "address", listener.Addr().String())
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		m.log.Error("/healthz and /metrics have stopped", "err", err)
	}
}

func (m *monitor) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", m.health)
	mux.Handle("GET /metrics", m.metrics())
	return http.TimeoutHandler(mux, answerWithin, `{"store":"stalled"}`+"\n")
}

func (m *monitor) health(w http.ResponseWriter, _ *http.Request) {
	status, parts := http.StatusOK, map[string]string{}
	report := func(part string, ok bool, otherwise string) {
		if parts[part] = "ok"; !ok {
			status, parts[part] = http.StatusServiceUnavailable, otherwise
		}
	}
	report("store", m.storeWorks(), "failing")
	for platform, a := range m.adapters {
		report(string(platform), a.Connected(), "down")
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(parts) // whoever asked has gone
}

func (m *monitor) storeWorks() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if time.Since(m.probed) >= probeEvery {
		if m.probeErr = m.probe(); m.probeErr != nil {
			m.log.Error("the store failed a health check", "err", m.probeErr)
		}
		m.probed = time.Now()
	}
	if failures := m.stats().Failures; failures != m.failures {
		m.failures, m.failed = failures, time.Now()
	}
	return m.probeErr == nil && time.Since(m.failed) >= failingFor
}
