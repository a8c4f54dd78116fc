package study

import "testing"

func TestDecodeText(t *testing.T) {
	for data, want := range map[string]string{
		"a\r\nb\rc\n\td":         "a\nb\nc\n\td",
		"\uFEFFış":               "ış",
		"\xff\xfea\x00\n\x00":    "a\n",
		"\xfe\xff\x00a\x00\n":    "a\n",
		"Jos\xe9 c":              "Jos\uFFFD c",
		"PK\x03\x04":             "",
		"\xff\xd8\xff\xe0\x00\n": "",
	} {
		if got, ok := decodeText([]byte(data)); ok != (want != "") || ok && got != want {
			t.Errorf("%q: got %q, %v; want %q", data, got, ok, want)
		}
	}
}
