package endtoend

import (
	"encoding/pem"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"mancalabot/bot/bottest/memnet"
	"mancalabot/bot/chat"
)

// secureWorld is a world whose bot reaches both platforms over TLS and HTTP/2, and serves /healthz.
type secureWorld struct {
	*world
	fronts map[chat.Platform]*memnet.Front
}

func startSecureWorld(t *testing.T) *secureWorld {
	w := &secureWorld{world: newWorld(t), fronts: map[chat.Platform]*memnet.Front{}}
	var roots []byte
	for on, handler := range map[chat.Platform]http.Handler{chat.Telegram: w.telegram.Handler(), chat.Discord: w.discord.Handler()} {
		listener, err := (&net.ListenConfig{}).Listen(t.Context(), "tcp", "127.0.0.1:0")
		check(t, err)
		w.fronts[on] = memnet.NewFront(t, listener, http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
			defer notify(w.network.changed)
			handler.ServeHTTP(rw, r)
		}))
		w.links[on] = &link{url: w.fronts[on].URL}
		roots = append(roots, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: w.fronts[on].Certificate.Raw})...)
	}
	rootsFile := filepath.Join(t.TempDir(), "roots.pem")
	check(t, os.WriteFile(rootsFile, roots, 0o600))
	w.bot = w.serve(append([]string{"SSL_CERT_FILE=" + rootsFile, "MANCALABOT_LISTEN=127.0.0.1:0"}, tokens...)...)
	w.discord.WaitReady()
	return w
}

// awaitHealth waits until /healthz gives a platform that state.
func (w *secureWorld) awaitHealth(on chat.Platform, state string) {
	w.t.Helper()
	began := time.Now()
	for range time.Tick(50 * time.Millisecond) {
		parts := w.bot.health()
		if parts[string(on)] == state {
			w.t.Logf("%s is %s after %v", on, state, time.Since(began).Round(100*time.Millisecond))
			return
		}
		if time.Since(began) > 4*waitTimeout {
			w.t.Fatalf("/healthz says %v, want %s %s:\n%s", parts, on, state, w.bot.log())
		}
	}
}

// Each case waits some 35 s for the binary's own time-outs. The adapters' tests hold
// those to a minute, on a simulated clock.
func TestPlayGoesOnAfterASilenceOverTLS(t *testing.T) {
	t.Parallel()
	t.Run("calls", func(t *testing.T) {
		t.Parallel()
		startSecureWorld(t).playThroughSilence(memnet.Calls, chat.Discord, chat.Telegram)
	})
	t.Run("gateway", func(t *testing.T) {
		t.Parallel()
		startSecureWorld(t).playThroughSilence(memnet.WebSockets, chat.Discord)
	})
}

// playThroughSilence has a move made while the platforms' connections are silent, and another afterwards.
func (w *secureWorld) playThroughSilence(traffic memnet.Traffic, platforms ...chat.Platform) {
	for _, on := range platforms {
		w.seat(on).play()
	}
	for i, on := range platforms {
		// New connections are silent too, so that the bot cannot recover before its health is read.
		w.fronts[on].SilenceNew(true)
		w.fronts[on].Silence(traffic)
		w.tables[i].await("a board to move on", func() bool { return w.tables[i].send(byButton) })
	}
	for _, on := range platforms {
		w.awaitHealth(on, "down")
		w.fronts[on].SilenceNew(false)
	}
	for i, on := range platforms {
		w.awaitHealth(on, "ok")
		w.tables[i].settle()
		w.tables[i].play()
	}
	w.finish()
}
