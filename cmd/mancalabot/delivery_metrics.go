package main

import (
	"errors"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"mancalabot/bot/chat"
)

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
