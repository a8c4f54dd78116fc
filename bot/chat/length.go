package chat

import "unicode/utf16"

// UTF16Len measures s in UTF-16 units, which no platform's own count exceeds.
func UTF16Len(s string) (n int) {
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}

// Cut shortens s to limit units, of which the last is then an ellipsis.
func Cut(s string, limit int) string {
	if UTF16Len(s) <= limit {
		return s
	}
	for i, r := range s {
		if limit -= utf16.RuneLen(r); limit < 1 {
			return s[:i] + "…"
		}
	}
	return s
}
