package opponent

import (
	"embed"
	"strconv"
	"strings"

	"mancalabot/engine"
	"mancalabot/engine/match"
)

// A game's file lists the skill of each level below the master. The lab fits them.
//
//go:embed skills
var skillFiles embed.FS

// SkillsFile returns the name of a game's file of skills, within this package's folder.
func SkillsFile(rules engine.Ruleset) string { return "skills/" + rules.Name() + ".txt" }

// SkillAt returns the skill of a level below the master, whatever the house rules.
func SkillAt(rules engine.Ruleset, level match.Level) Skill {
	data, _ := skillFiles.ReadFile(SkillsFile(rules)) // a test reads every game's
	skill, _ := strconv.ParseFloat(strings.Fields(string(data))[level-match.Easy], 64)
	return Skill(skill)
}
