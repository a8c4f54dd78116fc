package main

import (
	"errors"
	"math"
	"net/http"
	"os"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"mancalabot/bot/chat"
)

// metrics serves the figures that docs/operating.md lists.
func (m *monitor) metrics() http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), m.delivery.calls, m.delivery.waits, m.usage.begun, m.usage.finished)
	counter := func(name, help string, value func() uint64) {
		opts := prometheus.CounterOpts{Namespace: "mancalabot", Name: name, Help: help}
		registry.MustRegister(prometheus.NewCounterFunc(opts, func() float64 { return float64(value()) }))
	}
	gauge := func(name, help string, labels prometheus.Labels, value func() float64) {
		opts := prometheus.GaugeOpts{Namespace: "mancalabot", Name: name, Help: help, ConstLabels: labels}
		registry.MustRegister(prometheus.NewGaugeFunc(opts, value))
	}

	counter("moves_total", "Moves stored.", func() uint64 { return m.stats().Moves })
	counter("store_failures_total", "Events refused because they could not be stored.", func() uint64 { return m.stats().Failures })
	counter("limited_total", "Events refused for coming too fast.", func() uint64 { return m.stats().Limited })
	gauge("backlog_chats", "Chats with something waiting to go out.", nil, func() float64 { return float64(m.stats().Backlog) })
	gauge("store_up", "Whether the store works.", nil, oneIf(m.storeWorks))
	gauge("store_bytes", "Size of the database file.", nil, m.storeSize)
	gauge("set_aside_records", "Damaged records that have been set aside.", nil, m.setAsideCount)
	gauge("build_info", "The running version.", prometheus.Labels{"version": buildVersion()}, func() float64 { return 1 })
	for platform, a := range m.adapters {
		on := prometheus.Labels{"platform": string(platform)}
		gauge("platform_up", "Whether the platform is connected.", on, oneIf(a.Connected))
		gauge("active_people", "People who have used the bot in the last 24 hours.", on, m.usage.people[platform].count)
		gauge("active_chats", "Chats in which it has been used in the last 24 hours.", on, m.usage.chats[platform].count)
	}
	if m.backups != nil {
		gauge("backups_up", "Whether backups are in order.", nil, oneIf(func() bool { return m.backups.state() == backupsOK }))
		gauge("last_backup_timestamp_seconds", "When the newest sound backup was taken, or 0.", nil, func() float64 {
			return float64(max(0, m.backups.latest().Unix()))
		})
	}
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
}

func (m *monitor) storeSize() float64 {
	info, err := os.Stat(string(m.db))
	if err != nil {
		return math.NaN()
	}
	return float64(info.Size())
}

func (m *monitor) setAsideCount() float64 {
	d, err := m.damaged()
	if err != nil {
		return math.NaN()
	}
	return float64(d.Count)
}

func oneIf(holds func() bool) func() float64 {
	return func() float64 {
		if holds() {
			return 1
		}
		return 0
	}
}

// deliveryMetrics counts what the core reports of its calls to the platforms.
type deliveryMetrics struct {
	calls *prometheus.CounterVec
	waits *prometheus.HistogramVec
}

func newDeliveryMetrics() *deliveryMetrics {
	return &deliveryMetrics{
		calls: prometheus.NewCounterVec(prometheus.CounterOpts{
			Namespace: "mancalabot", Name: "calls_total", Help: "Sends, edits and deletions, by outcome.",
		}, []string{"platform", "outcome"}),
		waits: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Namespace: "mancalabot", Name: "press_to_board_seconds", Help: "Time from a press to its board.",
			Buckets: []float64{0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60},
		}, []string{"platform"}),
	}
}

func (d *deliveryMetrics) countCall(on chat.Platform, err error) {
	outcome := "ok"
	if failure, ok := errors.AsType[*chat.SendError](err); ok {
		outcome = failure.Fault.String()
	} else if err != nil {
		outcome = chat.Transient.String()
	}
	d.calls.WithLabelValues(string(on), outcome).Inc()
}

func (d *deliveryMetrics) timeBoard(on chat.Platform, wait time.Duration) {
	d.waits.WithLabelValues(string(on)).Observe(wait.Seconds())
}
