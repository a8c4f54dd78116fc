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
	// probeEvery is the shortest time between probes of the store, each of which costs a sync.
	probeEvery = 5 * time.Second
	// failureWindow is how long the store is reported as failing after an event could not
	// be stored. A nearly full disk can have room for a probe and none for a move.
	failureWindow = time.Minute
	// requestTimeout bounds a request, so that /healthz answers even if the disk hangs.
	requestTimeout = 5 * time.Second
)

// monitor serves /healthz and /metrics.
type monitor struct {
	db       database
	probe    func() error
	stats    func() bot.Stats
	damaged  func() (bot.Damaged, error)
	adapters map[chat.Platform]adapter
	backups  *rotation // nil if there are none
	delivery *deliveryMetrics
	usage    *usageMetrics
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
		ReadTimeout: requestTimeout,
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
	return http.TimeoutHandler(mux, requestTimeout, `{"store":"stalled"}`+"\n")
}

func (m *monitor) health(w http.ResponseWriter, _ *http.Request) {
	status, parts := http.StatusOK, map[string]string{}
	report := func(part string, ok bool, otherwise string) {
		if parts[part] = "ok"; !ok {
			status, parts[part] = http.StatusServiceUnavailable, otherwise
		}
	}
	report("store", m.storeWorks(), "failing")
	if m.backups != nil {
		state := m.backups.state()
		report("backups", state == backupsOK, string(state))
	}
	for platform, a := range m.adapters {
		report(string(platform), a.Connected(), "down")
	}
	// A restart would not mend these, and all else works, so they leave the status alone.
	if d, err := m.damaged(); err == nil && d.Count > 0 {
		parts["set_aside"] = d.String()
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(parts) // fails only if the client has gone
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
	return m.probeErr == nil && time.Since(m.failed) >= failureWindow
}
