package operator

import (
	"errors"
	"slices"
	"time"

	"mancalabot/engine/match"
	"mancalabot/store"
	"mancalabot/store/kv"
)

// Person is somebody whom a report or a ban is about. Once they are forgotten, only Hash stands for them.
type Person struct {
	match.Player
	Hash store.IDHash `json:"hash"`
}

func personOf(tx *store.Tx, who match.Player) Person {
	return Person{match.Player{ID: who.ID, Name: who.Name, Handle: who.Handle}, tx.NewHash(who.ID, banIndex, reportIndex)}
}

func rowsNaming(who match.PlayerID) kv.Key { return kv.Named("names").Name(string(who)) }

// ReportID identifies a report.
type ReportID uint64

// Report is what a player has told the operator.
type Report struct {
	ID   ReportID  `json:"id"`
	By   Person    `json:"by"`
	Made time.Time `json:"made"`
	// Reason is set if they pressed one, and Words if they typed.
	Reason Reason   `json:"reason,omitempty"`
	Words  string   `json:"words,omitempty"`
	Game   match.ID `json:"game,omitempty"`
	About  []Person `json:"about,omitempty"`
}

const (
	reportKind store.SubjectKind = "report"
	expiryJob  store.JobName     = "expire_report"

	reportIndex kv.Bucket = "reports_by"
	banIndex    kv.Bucket = "bans_by"
)

var reports = &kv.Kind[Report]{
	Bucket: "reports", Noun: "report", Validate: Report.validate,
	Indexes: []kv.Index[Report]{{Bucket: reportIndex, Version: 1, Rows: Report.rows}},
}

var reportRecords = store.Records{Table: reports.Table(), Forget: forgetReports, Export: exportReports, Holds: holder(reportIndex)}

func holder(index kv.Bucket) func(*store.Tx, match.PlayerID) bool {
	return func(tx *store.Tx, who match.PlayerID) bool { return tx.KV().Has(index, rowsNaming(who)) }
}

func (rep Report) validate(k kv.Key) error {
	if uint64(rep.ID) != k.LastNumber() || rep.By.ID == "" || rep.Words == "" && !slices.Contains(reasons, rep.Reason) {
		return errors.New("it lacks its number, maker or words")
	}
	return nil
}

func (rep Report) people() []Person { return append([]Person{rep.By}, rep.About...) }

func (rep Report) rows(add func(kv.Key)) {
	add(rep.By.Hash.KeyRow())
	for _, p := range rep.people() {
		if !p.Forgotten {
			add(rowsNaming(p.ID))
		}
	}
}

func (id ReportID) subject() store.Subject { return store.Subject{Kind: reportKind, ID: uint64(id)} }

func (id ReportID) expiry() store.Job { return store.Job{Name: expiryJob, Subject: id.subject()} }

func dropReport(tx *store.Tx, id ReportID) {
	reports.Remove(tx, kv.Numbered(id))
	tx.Unschedule(id.expiry())
	// Its words must not stay in the file's free pages, where /forget would not find them.
	tx.KV().RequestSweep()
}

// forgetReports deletes a person's own reports, and leaves a hash of their id in those about them, so that they can still be banned.
func forgetReports(tx *store.Tx, who match.Player) {
	for rep := range store.ToForget(tx, who, reports, reportIndex, rowsNaming(who.ID)) {
		if rep.By.ID == who.ID {
			dropReport(tx, rep.ID)
			continue
		}
		for i := range rep.About {
			if rep.About[i].ID == who.ID {
				rep.About[i].Player = match.Player{Forgotten: true}
			}
		}
		reports.Save(tx, kv.Numbered(rep.ID), rep)
	}
}

// exportReports leaves out the reports about a person, which would tell them who made one.
func exportReports(tx *store.Tx, who match.Player) any {
	type entry struct {
		Made   time.Time `json:"made"`
		Reason Reason    `json:"reason,omitempty"`
		Words  string    `json:"words,omitempty"`
		Game   match.ID  `json:"game,omitempty"`
	}
	var all []entry
	for rep := range reports.Listed(tx, reportIndex, rowsNaming(who.ID)) {
		if rep.By.ID == who.ID {
			all = append(all, entry{rep.Made, rep.Reason, rep.Words, rep.Game})
		}
	}
	return all
}

// Ban keeps a person from using the bot.
type Ban struct {
	ID   uint64    `json:"id"`
	Whom Person    `json:"whom"`
	Made time.Time `json:"made"`
}

var bans = &kv.Kind[Ban]{
	Bucket: "bans", Noun: "ban", Validate: Ban.validate,
	Indexes: []kv.Index[Ban]{{Bucket: banIndex, Version: 1, Rows: Ban.rows}},
}

var banRecords = store.Records{Table: bans.Table(), Forget: forgetBans, Export: exportBan, Holds: holder(banIndex)}

func (b Ban) validate(k kv.Key) error {
	if b.ID != k.LastNumber() || b.Whom.Hash.Sum == "" {
		return errors.New("it lacks its number or person")
	}
	return nil
}

func (b Ban) rows(add func(kv.Key)) {
	add(b.Whom.Hash.KeyRow())
	add(rowsNaming(b.Whom.Hash.IndexID()))
	if !b.Whom.Forgotten {
		add(rowsNaming(b.Whom.ID))
	}
}

func banWith(tx *store.Tx, hash store.IDHash) (Ban, bool) {
	return bans.First(tx, banIndex, rowsNaming(hash.IndexID()))
}

// banOn costs one seek while nobody is banned.
func banOn(tx *store.Tx, who match.PlayerID) (Ban, bool) {
	for _, hash := range tx.HashesOf(who, banIndex) {
		if b, ok := banWith(tx, hash); ok {
			return b, true
		}
	}
	return Ban{}, false
}

func forgetBans(tx *store.Tx, who match.Player) {
	for b := range store.ToForget(tx, who, bans, banIndex, rowsNaming(who.ID)) {
		b.Whom.Player = match.Player{Forgotten: true}
		bans.Save(tx, kv.Numbered(b.ID), b)
	}
}

func exportBan(tx *store.Tx, who match.Player) any {
	if b, banned := banOn(tx, who.ID); banned {
		return []time.Time{b.Made}
	}
	return nil
}
