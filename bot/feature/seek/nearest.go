package seek

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// widening gives the difference in rating that a seek accepts after each wait. docs/playing.md states it.
var widening = [...]struct {
	after time.Duration
	gap   int
}{{0, 100}, {15 * time.Second, 200}, {30 * time.Second, 400}, {time.Minute, 800}, {2 * time.Minute, math.MaxInt}}

// A seek lasts as long as one move may take, within these bounds, since whoever wants a quick game soon leaves.
const (
	minSeekLifetime = 10 * time.Minute
	maxSeekLifetime = 24 * time.Hour
)

func seekLifetime(p Pool) time.Duration {
	return min(max(p.Pace().Truncate(time.Minute), minSeekLifetime), maxSeekLifetime)
}

func lapsesAt(s Seek) time.Time { return s.Since.Add(seekLifetime(s.Pool)) }

func maxGap(s Seek, now time.Time) int {
	gap := widening[0].gap
	for _, step := range widening {
		if now.Sub(s.Since) >= step.after {
			gap = step.gap
		}
	}
	return gap
}

// nextChange returns when a seek next widens, or else lapses.
func nextChange(s Seek, now time.Time) time.Time {
	for _, step := range widening {
		if at := s.Since.Add(step.after); at.After(now) {
			return at
		}
	}
	return lapsesAt(s)
}

// suitable returns the seeks of its pool with which s may be paired: nearest in rating
// first, and among equals the longest waiting. The longer wait of the two sets the gap that is allowed.
func suitable(s Seek, pool []Seek, now time.Time) []Seek {
	gap := func(other Seek) int { return max(other.Rating-s.Rating, s.Rating-other.Rating) }
	found := slices.DeleteFunc(slices.Clone(pool), func(other Seek) bool {
		return other.Player.ID == s.Player.ID || !now.Before(lapsesAt(other)) || gap(other) > max(maxGap(s, now), maxGap(other, now))
	})
	slices.SortFunc(found, func(a, b Seek) int {
		return cmp.Or(cmp.Compare(gap(a), gap(b)), a.Since.Compare(b.Since), cmp.Compare(a.ID, b.ID))
	})
	return found
}
