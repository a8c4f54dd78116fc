package bot

import "testing"

func FuzzButtonData(f *testing.F) {
	for _, seed := range []string{"m:12:7:c", "rules:0:0:lamlameta+round", "m:-1:0:", "m:1:01:a", ":::", "m:1:2:a:b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data string) {
		p, ok := parsePress(data)
		if again, _ := parsePress(p.String()); ok && (again != p || p.rev < 0) {
			t.Fatalf("%q reads as %+v, then as %+v", data, p, again)
		}
	})
}
