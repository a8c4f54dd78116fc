package telegram

import (
	"context"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	fake "mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/bottest/memnet"
	"mancalabot/bot/chat"
)

func TestSilentConnectionIsReplaced(t *testing.T) {
	for name, blackout := range map[string]time.Duration{"the open one": 0, "new ones too": 10 * time.Minute} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				tg, listener := fake.New(t, fake.Options{InMemory: true}), memnet.Listen()
				front, aylin := memnet.NewFront(t, listener, tg.Handler()), tg.User("Aylin", "aylin")
				a := New(Config{Token: fake.Token, API: front.URL, Dial: listener.Dial})
				a.api.http.Transport.(*http.Transport).TLSClientConfig = front.Trust()
				go func() {
					_ = a.Run(t.Context(), handlerFunc(func(ctx context.Context, ev chat.Event) (chat.Answer, error) {
						_, err := a.Send(ctx, ev.Place, chat.Message{Text: plain("heard " + ev.Text)})
						return chat.Answer{}, err
					}))
				}()
				aylin.Say(aylin.Private(), "before")
				aylin.Private().WaitText("heard before")
				synctest.Wait()

				front.SilenceNew(blackout > 0)
				front.Silence(memnet.Calls)
				began := time.Now()
				aylin.Say(aylin.Private(), "meanwhile")
				for ; a.Connected(); time.Sleep(100 * time.Millisecond) {
					if time.Since(began) > 40*time.Second {
						t.Fatal("the adapter still claims a connection")
					}
				}
				time.Sleep(blackout)
				if total, ongoing := a.Outage(); !ongoing || total < time.Since(began) {
					t.Errorf("after %v of silence the outage is %v, and ongoing is %v", time.Since(began), total, ongoing)
				}
				front.SilenceNew(false)
				if blackout > 0 {
					began = time.Now()
				}
				aylin.Private().WaitText("heard meanwhile")
				if t.Log("answered after", time.Since(began)); time.Since(began) > time.Minute || !a.Connected() {
					t.Errorf("answered after %v, and connected is %v", time.Since(began), a.Connected())
				}
			})
		})
	}
}
