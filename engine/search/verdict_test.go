package search

import "testing"

func TestAVerdictClaimsOnlyWhatIsKnown(t *testing.T) {
	known := func(searched float64, depth, low, high int) (a Appraisal) {
		a.Searched, a.Depth, a.Proven = searched, depth, Bounds{-48, 48}
		a.narrow(Bounds{low, high})
		return a
	}
	guess := func(score float64) Appraisal { return known(score, fullDepth, -48, 48) }
	exact := func(lead int) Appraisal { return known(float64(lead), fullDepth, lead, lead) }
	for name, c := range map[string]struct {
		other, played Appraisal
		grade         Grade
		swing         Swing
	}{
		"proven equal":                      {exact(2), exact(2), Best, NoSwing},
		"proven no worse than a bound":      {known(9, fullDepth, -48, 2), exact(2), Best, NoSwing},
		"proven, but another may be better": {guess(1.5), exact(2), Unsettled, NoSwing},
		"close estimates":                   {guess(2.5), guess(0), Unsettled, NoSwing},
		"a proof beside a close estimate":   {exact(2), guess(0.2), Unsettled, NoSwing},
		"a gap that only a proof opened":    {known(1, fullDepth, 4, 4), guess(0.5), Unsettled, NoSwing},
		"a gap in a shallow search":         {known(5, 2, -48, 48), known(0, 2, -48, 48), Unsettled, NoSwing},
		"a clear gap":                       {guess(5), guess(1), ProbablyWorse, NoSwing},
		"a clear win and a clear loss":      {guess(4), guess(-4), ProbablyWorse, ProbableSwing},
		"a smaller win":                     {exact(4), exact(2), Worse, NoSwing},
		"bounds that do not meet":           {exact(8), known(7.9, fullDepth, -48, 6), Worse, NoSwing},
		"a win and a draw":                  {known(0.4, fullDepth, 2, 48), exact(0), Worse, LostWin},
		"a draw and a loss":                 {exact(0), exact(-2), Worse, NewLoss},
		"a win and a loss":                  {exact(2), exact(-2), Worse, WinToLoss},
	} {
		c.played.Move = 1
		if v := Judge([]Appraisal{c.other, c.played}, 1); v.Grade != c.grade || v.Swing != c.swing {
			t.Errorf("%s: got %+v, want the grade %v and the swing %q", name, v, c.grade, c.swing)
		}
	}
}
