package typed

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// describeStart gives the first two days that fit, from Friday 1 January 2027.
func describeStart(rest Args, s Start, err error) string {
	if err != nil {
		return err.Error()
	}
	var parts []string
	today := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	for n := 0; n < 90 && len(parts) < 2 && s.NamesDay(); n++ {
		if day := today.AddDate(0, 0, n); s.Allows(day, today) {
			parts = append(parts, day.Format("Jan2"))
		}
	}
	if s.Time != "" {
		parts = append(parts, fmt.Sprintf("%02d:%02d%s", s.Minute/60, s.Minute%60, map[bool]string{true: "?"}[s.EitherHalf]))
	}
	if s.Zone != nil {
		parts = append(parts, s.Zone.String())
	}
	parts = append(parts, strings.TrimPrefix(string(s.Repeat), "when."), "|", rest.Raw)
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

func TestStart(t *testing.T) {
	for text, want := range map[string]string{
		"new kalah at 18:00 Europe/Istanbul":         "18:00 Europe/Istanbul | new kalah",
		"kalah every Friday at 6pm New York time 2m": "Jan1 Jan8 18:00 America/New_York weekly | kalah 2m",
		"next fri, 6:30 pm in london, 3 sets":        "Jan8 Jan15 18:30 Europe/London | 3 sets",
		"tomorrow 09:00 UTC+3 weekly 15m+5s":         "Jan2 09:00 UTC+03:00 weekly | 15m+5s",
		"tonight at 7":                               "Jan1 19:00 |",
		"at 7":                                       "07:00? |",
		"7:30":                                       "07:30? |",
		"10:30":                                      "10:30 |",
		"starting on the 15th January at 18 4 rounds": "Jan15 18:00 | 4 rounds",
		"feb 3 2027 18:00":                            "Feb3 18:00 |",
		"2027-02-03 18:00":                            "Feb3 18:00 |",
		"1/2 18:00":                                   "Jan2 Feb1 18:00 |",
		"15/1 18:00":                                  "Jan15 18:00 |",
		"thursday 15 january 18:00":                   "18:00 |",
		"15.01 18.00":                                 "Jan15 18:00 |",
		"18.10":                                       "18:10 |",
		"her cumartesi İstanbul saatiyle 18.00'de 1 gün": "Jan2 Jan9 18:00 Europe/Istanbul weekly | 1 gün",
		"15 Ocak saat 18 12 saat 5 set":                  "Jan15 18:00 | 12 saat 5 set",
		"12 saat 18:00":                                  "18:00 | 12 saat",
		"cuma akşamı 7'de her hafta":                     "Jan1 Jan8 19:00 weekly |",
		"set weekly off":                                 "once | set",
		"set manual":                                     "by_hand | set",
		"at 18:00 Narnia":                                "18:00 | Narnia",
		"18:00 19:00":                                    "18:00 clashes with 19:00",
		"monday thursday 18:00":                          "monday clashes with thursday",
		"weekly once":                                    "weekly clashes with once",
		"18:00 Berlin once a week":                       "18:00 Europe/Berlin weekly |",
		"18:00 3 rounds Berlin":                          "18:00 Europe/Berlin | 3 rounds",
		"18:00 15m +5":                                   "18:00 | 15m +5",
		"18:00 in 2 days":                                "18:00 | in 2 days",
		"a week from friday 18:00":                       "Jan1 Jan8 18:00 | a week from",
		"tomorrow at 6 in the evening":                   "Jan2 18:00 |",
		"tomorrow night at 12":                           "night clashes with 12",
		"at 1 at night":                                  "night clashes with 1",
		"12:30 in the morning":                           "morning clashes with 12:30",
		// None of these is a start.
		"kalah 6 swiss 12 saat 5 set": "| kalah 6 swiss 12 saat 5 set",
		"1.5 days 1.50 hours":         "| 1.5 days 1.50 hours",
		"at 3 days a move":            "| at 3 days a move",
		"3 days per move":             "| 3 days per move",
		"start":                       "| start",
		"start at once":               "| start at once",
		"25:00":                       "| 25:00",
	} {
		if got := describeStart(parseArgs(text).Start()); got != want {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
	}
	for when, want := range map[string]string{"18 istanbul": "18:00 Europe/Istanbul | kalah", "friday 18:00": "Jan1 Jan8 18:00 | kalah"} {
		if got := describeStart(Named([]Field{{"when", when}, {"game", "kalah"}}).Start()); got != want {
			t.Errorf("the option %q is %q, want %q", when, got, want)
		}
	}
}
