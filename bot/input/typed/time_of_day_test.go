package typed

import (
	"fmt"
	"strings"
	"testing"
)

func TestTimeOfDay(t *testing.T) {
	for text, want := range map[string]string{
		"09:00 Europe/Istanbul": "540 Europe/Istanbul", "9": "540", "9.30 UTC+3": "570 UTC+3", "0930": "570",
		"istanbul 9:00": "540 istanbul", "UTC+3 9": "540 UTC+3", "9:00+3": "540 +3", "9:00, Lima": "540 Lima",
		"7:30 PM new york": "1170 new york", "12am": "0", "24:00": "0", "9 Amsterdam": "540 Amsterdam", "9'da": "540",
		"25:00": "", "9:60": "", "9:5": "", "13pm": "", "9-10": "", "UTC+3": "", "": "",
	} {
		var got string
		if minute, rest, ok := TimeOfDay(text); ok {
			got = strings.Join(strings.Fields(fmt.Sprint(minute, " ", rest)), " ")
		}
		if got != want {
			t.Errorf("TimeOfDay(%q) = %q, want %q", text, got, want)
		}
	}
}
