package memnet_test

import (
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"mancalabot/bot/bottest/memnet"
)

func TestTheClockAdvancesDuringARequest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := memnet.Listen()
		slow := http.HandlerFunc(func(http.ResponseWriter, *http.Request) { time.Sleep(time.Hour) })
		server := &httptest.Server{Listener: l, Config: &http.Server{Handler: slow}}
		server.Start()
		client := &http.Client{Transport: &http.Transport{DialContext: l.Dial}}
		start := time.Now()
		resp, err := client.Get(server.URL)
		if err != nil {
			t.Fatal(err)
		}
		resp.Body.Close()
		if took := time.Since(start); took != time.Hour {
			t.Errorf("took %v", took)
		}
		server.Close()
		if _, err := l.Dial(t.Context(), "", ""); !errors.Is(err, net.ErrClosed) {
			t.Errorf("dialling a closed listener: %v", err)
		}
	})
}
