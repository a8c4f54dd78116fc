package spelling

import "testing"

func TestOnlyFoldDropsAccents(t *testing.T) {
	const text = "İI\u0307ıI Ayşe"
	if lower, folded := Lower(text), Fold(text+"\u200bＣ"); lower != "iiii ayşe" || folded != "iiii aysec" {
		t.Errorf("got %q and %q", lower, folded)
	}
}

func TestOneSlipIsNear(t *testing.T) {
	for word, want := range map[string]struct{ whole, start bool }{
		"kalah": {true, true}, "kalaş": {true, true}, "klah": {true, true}, "kallah": {true, true}, "aklah": {true, true},
		"klaahta": {false, true}, "klahta": {false, true}, "kallahta": {false, true},
		"halak": {}, "aklha": {}, "kal": {}, "": {},
	} {
		if whole, start := Near(word, "kalah"), StartsNear(word, "kalah"); whole != want.whole || start != want.start {
			t.Errorf("%q: got %v and %v, want %v", word, whole, start, want)
		}
	}
}
