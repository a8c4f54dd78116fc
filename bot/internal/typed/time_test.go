package typed_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"mancalabot/bot/internal/typed"
	"mancalabot/engine/match"
)

func TestDuration(t *testing.T) {
	for text, want := range map[string]string{
		"mangala 3d":               "72h0m0s mangala",
		"12H, Lamlameta 1 round":   "12h0m0s lamlameta 1 round",
		"1 day 12 hours per move":  "36h0m0s ",
		"1d12h/move":               "36h0m0s ",
		"1,5 saat":                 "1h30m0s ",
		"3 GÜN":                    "72h0m0s ",
		"mangala -3d":              "-72h0m0s mangala",
		"mangala 3x":               "0s mangala 3x",
		"#3 d":                     "0s d",
		"99999999999999999999999w": "2400h0m0s ",
	} {
		rest, d, _ := typed.Args{Raw: text}.Duration()
		if got := d.String() + " " + strings.Join(rest.Words, " "); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestHours(t *testing.T) {
	for text, want := range map[string]match.Hours{
		"quiet 22-8 Europe/Istanbul":         {From: 1320, To: 480, Zone: "Europe/Istanbul"},
		"quiet 22:30 – 07.15 İstanbul":       {From: 1350, To: 435, Zone: "Europe/Istanbul"},
		"quiet 10pm to 7am in new york":      {From: 1320, To: 420, Zone: "America/New_York"},
		"quiet 0 7 africa/addis_ababa":       {From: 0, To: 420, Zone: "Africa/Addis_Ababa"},
		"quiet 23-24 utc+5:30":               {From: 1380, To: 0, Zone: "UTC+05:30"},
		"my quiet 2200-0800 GMT-3":           {From: 1320, To: 480, Zone: "UTC-03:00"},
		"quiet 22-8 (utc)":                   {From: 1320, To: 480, Zone: "UTC"},
		"quiet 22-8 America/Port-au-Prince":  {From: 1320, To: 480, Zone: "America/Port-au-Prince"},
		"quiet 12am-12pm america/sao_paulo.": {From: 0, To: 720, Zone: "America/Sao_Paulo"},
	} {
		got, err := typed.Hours(text)
		if zone, ok := typed.Zone(got.Zone); got != want || err != nil || !ok || zone.String() != want.Zone {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for text, want := range map[string]error{
		"quiet": typed.ErrHours, "quiet 25-8 UTC": typed.ErrHours, "quiet 8-8 UTC": typed.ErrHours, "quiet 22:75-8 UTC": typed.ErrHours,
		"quiet 22-8": typed.ErrZone, "quiet 22-8 Mars": typed.ErrZone, "quiet 22-8 UTC+99": typed.ErrZone,
		"quiet 22-8 Local": typed.ErrZone, "quiet 22-8 Europe": typed.ErrZone,
	} {
		if _, err := typed.Hours(text); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", text, err, want)
		}
	}
	if zone, _ := typed.Zone("+3"); time.Unix(0, 0).In(zone).Hour() != 3 {
		t.Error("+3 is not three hours ahead")
	}
}
