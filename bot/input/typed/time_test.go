package typed_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"mancalabot/bot/input/typed"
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
		"1d 12h":                   "36h0m0s ",
		"1h30m":                    "1h30m0s ",
		"1 day, and 12 hours":      "36h0m0s ",
		"1 saat ve 30 dk kalah":    "1h30m0s kalah",
		"0.1h":                     "6m0s ",
		"3d kalah 3d":              "72h0m0s kalah",
		"kalah+seeds6+3d":          "72h0m0s kalah seeds6",
		"kalah 6 3d":               "72h0m0s kalah 6",
		"kalah 1h5":                "0s kalah 1h5",
		"kalah 3-5d":               "0s kalah 3 5d",
		"oware, no clock":          "0s oware",
	} {
		rest, d, err := typed.Args{Raw: text}.Duration()
		if got := d.String() + " " + strings.Join(rest.Words, " "); got != want || err != nil {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestABankIsReadAsPlayersWriteIt(t *testing.T) {
	for text, want := range map[string]string{
		"3d+1d": "72h0m0s 24h0m0s ", "kalah 15m+5s": "15m0s 5s kalah", "15+5": "15m0s 5s ", "15m+5": "15m0s 5s ", "3d+0": "72h0m0s 0s ",
		"1 day 12 h + 1h30m oware": "36h0m0s 1h30m0s oware", "15dk+5sn": "15m0s 5s ", "kalah 6 5+3": "5m0s 3s kalah 6",
		"3d+1": "not one", "3+1d": "not one", "1d+1d+1d": "not one", "3d+1d 2d": "clashes",
	} {
		rest, l, err := typed.Args{Raw: text}.Clock()
		if got := fmt.Sprint(l.Clock().Bank, l.Increment, " ", strings.Join(rest.Words, " ")); err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestTwoTimesAreNeverSummed(t *testing.T) {
	for text, want := range map[string]error{
		"2d+1d":            typed.Sum("2d+1d"),
		"oware 10m+30s":    typed.Sum("10m+30s"),
		"1 day + 12 hours": typed.Sum("1 day + 12 hours"),
		"kalah 3+2 hints":  typed.Sum("3+2"),
		"10m+5":            typed.Sum("10m+5"),
		"3d 1d":            typed.Clash{"3d", "1d"},
		"1h 2h":            typed.Clash{"1h", "2h"},
		"12h 1d":           typed.Clash{"12h", "1d"},
		"1d 36h":           typed.Clash{"1d", "36h"},
		"1d kalah 12h":     typed.Clash{"1d", "12h"},
		"1d or 12h":        typed.Clash{"1d", "12h"},
		"1h/30m":           typed.Clash{"1h", "30m"},
		"1d 12h 2d":        typed.Clash{"1d 12h", "2d"},
		"no clock 3d":      typed.Clash{"3d", "no clock"},
	} {
		if _, _, err := (typed.Args{Raw: text}).Duration(); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", text, err, want)
		}
	}
}

func TestOnlyZonesOfTheDatabaseAreFound(t *testing.T) {
	for _, name := range []string{
		"localtime", "LOCALTIME", "Local", "posixrules", "Factory", "factory", "posix/Europe/Istanbul", "right/UTC", "Right/Asia/Tokyo",
		"./localtime", "Europe//Istanbul", "Europe/./Istanbul", "Europe/../localtime", "tzdata.zi", "leapseconds",
	} {
		if zone, ok := typed.FindZone(name); ok {
			t.Errorf("%q was taken for %v", name, zone)
		}
	}
	for _, name := range []string{"Turkey", "CET", "EST5EDT", "US/Pacific", "Etc/GMT+3", "America/Argentina/Buenos_Aires", "Antarctica/McMurdo", "UTC"} {
		if zone, ok := typed.FindZone(name); !ok || zone.String() != name {
			t.Errorf("%q: got %v", name, zone)
		}
	}
	// The binary's own copy of the database has this one, so it loads on any host.
	if _, ok := typed.Zone("Factory"); !ok {
		t.Error("a stored zone no longer loads")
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
		got, _, err := typed.Hours(text)
		if zone, ok := typed.Zone(got.Zone); got != want || err != nil || !ok || zone.String() != want.Zone {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for text, want := range map[string]error{
		"quiet": typed.ErrHours, "quiet 25-8 UTC": typed.ErrHours, "quiet 8-8 UTC": typed.ErrHours, "quiet 22:75-8 UTC": typed.ErrHours,
		"quiet 22-8": typed.ErrZone, "quiet 22-8 Mars": typed.ErrZone, "quiet 22-8 UTC+99": typed.ErrZone,
		"quiet 22-8 Local": typed.ErrZone, "quiet 22-8 Europe": typed.ErrZone,
	} {
		if _, _, err := typed.Hours(text); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", text, err, want)
		}
	}
	if zone, _ := typed.FindZone("+3"); time.Unix(0, 0).In(zone).Hour() != 3 {
		t.Error("+3 is not three hours ahead")
	}
}

func TestTimeOfDay(t *testing.T) {
	for text, want := range map[string]string{
		"09:00 Europe/Istanbul": "540 Europe/Istanbul", "9": "540", "9.30 UTC+3": "570 UTC+3", "0930": "570",
		"istanbul 9:00": "540 istanbul", "UTC+3 9": "540 UTC+3", "9:00+3": "540 +3", "9:00, Lima": "540 Lima",
		"7:30 PM new york": "1170 new york", "12am": "0", "24:00": "0", "9 Amsterdam": "540 Amsterdam", "9'da": "540",
		"25:00": "", "9:60": "", "9:5": "", "13pm": "", "9-10": "", "UTC+3": "", "": "",
	} {
		var got string
		if minute, rest, ok := typed.TimeOfDay(text); ok {
			got = strings.Join(strings.Fields(fmt.Sprint(minute, " ", rest)), " ")
		}
		if got != want {
			t.Errorf("TimeOfDay(%q) = %q, want %q", text, got, want)
		}
	}
}
