package faketelegram

import (
	"context"
	"encoding/json"
	"slices"
	"time"
)

const (
	messageLife = 24 * time.Hour
	pressLife   = 150 * time.Second
	queryLife   = 30 * time.Second
	maxBatch    = 100
)

// queue holds the updates that the bot has not confirmed.
type queue struct {
	pending []update
	nextID  int64
	allowed []string
	webhook bool
	down    bool
	arrived signal

	polls      int // the number of the latest poll, which alone may wait
	lastOffset int64
	lastPoll   time.Time
}

type update struct {
	id      int64
	expires time.Time
	body    object
}

// Push queues an update of any kind and shape, such as one that the rest of
// this package cannot make.
func (s *Server) Push(kind, payload string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.push(kind, json.RawMessage(payload))
}

func (s *Server) push(kind string, payload any) {
	if len(s.allowed) > 0 && !slices.Contains(s.allowed, kind) {
		return
	}
	life := messageLife
	switch kind {
	case "callback_query":
		life = pressLife
	case "inline_query":
		life = queryLife
	}
	s.pending = append(s.pending, update{s.nextID, s.opts.Now().Add(life), object{"update_id": s.nextID, kind: payload}})
	s.nextID++
	s.arrived.fire()
}

// Pending returns the number of updates that the bot has not confirmed.
func (s *Server) Pending() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.pending)
}

// RestartIDs gives the next update this id, as after a quiet week. None may be pending.
func (s *Server) RestartIDs(id int64) {
	s.t.Helper()
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.pending) > 0 {
		s.t.Fatal("faketelegram: ids restart only when no update is pending")
	}
	s.nextID = id
}

// SetWebhook makes polling a conflict, or ends that.
func (s *Server) SetWebhook(on bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.webhook = on
	s.arrived.fire()
}

// Interrupt ends the waiting poll, if any, as a second poller would.
func (s *Server) Interrupt() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.polls++
	s.arrived.fire()
}

func (s *Server) getUpdates(ctx context.Context, req request) (any, *Failure) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if refusal := s.pollRefusal(s.polls); refusal != nil {
		return nil, refusal
	}
	if req.Has("allowed_updates") && json.Unmarshal([]byte(req.Get("allowed_updates")), &s.allowed) != nil {
		return nil, badRequest("can't parse allowed_updates")
	}
	limit, timeout := s.pollBounds(req)
	s.confirm(req.integer("offset"))
	s.polls++
	poll := s.polls
	s.arrived.fire()

	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	for {
		if refusal := s.pollRefusal(poll); refusal != nil {
			return nil, refusal
		}
		s.dropExpired()
		s.changed.fire()
		if len(s.pending) > 0 || ctx.Err() != nil {
			batch := make([]object, min(limit, len(s.pending)))
			for i := range batch {
				batch[i] = s.pending[i].body
			}
			return batch, nil
		}
		arrived := s.arrived.next()
		s.mu.Unlock()
		select {
		case <-arrived:
		case <-ctx.Done():
		case <-s.closed:
			cancel()
		}
		s.mu.Lock()
	}
}

func (s *Server) dropExpired() {
	now := s.opts.Now()
	s.pending = slices.DeleteFunc(s.pending, func(u update) bool { return now.After(u.expires) })
}

func (s *Server) getWebhookInfo(request) (any, *Failure) {
	s.dropExpired()
	return object{"url": s.webhookURL(), "has_custom_certificate": false, "pending_update_count": len(s.pending)}, nil
}

func (s *Server) pollRefusal(poll int) *Failure {
	switch {
	case s.down:
		return new(BadGateway())
	case s.revoked:
		return &unauthorized
	case s.webhook:
		return &Failure{Code: 409, Description: "Conflict: can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first"}
	case poll != s.polls:
		return &Failure{Code: 409, Description: "Conflict: terminated by other getUpdates request; make sure that only one bot instance is running"}
	}
	return nil
}

// pollBounds also slows a bot that repeats its offset. Polls wait in real time.
func (s *Server) pollBounds(req request) (limit int, timeout time.Duration) {
	limit, timeout = maxBatch, time.Duration(min(req.integer("timeout"), 50))*time.Second
	if req.Has("limit") {
		limit = int(min(max(req.integer("limit"), 1), maxBatch))
	}
	offset, since := req.integer("offset"), time.Since(s.lastPoll)
	if offset == s.lastOffset && since < 3*time.Second {
		timeout = max(timeout, 3*time.Second)
		if since < time.Second/2 {
			limit = 1
		}
	}
	s.lastOffset, s.lastPoll = offset, time.Now()
	if s.opts.NoLongPolls {
		return limit, 0
	}
	return limit, timeout
}

func (s *Server) confirm(offset int64) {
	switch {
	case offset < 0:
		s.pending = s.pending[max(0, len(s.pending)+int(offset)):]
	case offset <= s.nextID+10: // one further past the end is ignored
		s.pending = slices.DeleteFunc(s.pending, func(u update) bool { return u.id < offset })
	}
}
