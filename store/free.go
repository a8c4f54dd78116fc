package store

import (
	"cmp"
	"iter"
	"slices"

	"mancalabot/store/internal/boltfile"
)

// freePages follows the pages that the newest commit does not use. bbolt does not say since when
// a page has been free, and so whether a snapshot may still read it. Only the writer uses it.
type freePages struct {
	// commit is the one last followed, and end the first page past it.
	commit int
	end    boltfile.PageID
	// pages are in order. spare is the memory of the list before.
	pages, spare []freePage
}

type freePage struct {
	id boltfile.PageID
	// since is the first commit of those that have not used it.
	since int
	zero  bool
}

// isStaleSince reports whether a page may hold bytes that no commit from the given one on has used.
func (p freePage) isStaleSince(commit int) bool { return !p.zero && p.since <= commit }

// follow must be given every commit: one that it missed could have used a page and freed it again.
func (f *freePages) follow(commit int, end boltfile.PageID, free iter.Seq[boltfile.PageID]) {
	if commit == f.commit {
		return
	}
	old, next := f.pages, f.spare[:0]
	skipTo := func(id boltfile.PageID) {
		for len(old) > 0 && old[0].id < id {
			old = old[1:]
		}
	}
	for id := range free {
		if skipTo(id); len(old) > 0 && old[0].id == id {
			next = append(next, old[0])
		} else {
			next = append(next, freePage{id: id, since: commit})
		}
	}
	skipTo(end)
	f.commit, f.end, f.pages, f.spare = commit, end, append(next, old...), f.pages
}

// extend adds the pages between the commit's end and the file's, to which a killed commit may have written.
func (f *freePages) extend(fileEnd boltfile.PageID) {
	id := f.end
	if len(f.pages) > 0 {
		id = max(id, f.pages[len(f.pages)-1].id+1)
	}
	for ; id < fileEnd; id++ {
		f.pages = append(f.pages, freePage{id: id})
	}
}

// distrust is for after a failed commit, which may have written to any of the pages.
func (f *freePages) distrust() {
	for i := range f.pages {
		f.pages[i].zero = false
	}
}

func (f *freePages) staleSince(commit int) (ids []boltfile.PageID) {
	for _, p := range f.pages {
		if p.isStaleSince(commit) {
			ids = append(ids, p.id)
		}
	}
	return ids
}

// find returns nil for a page that is in use.
func (f *freePages) find(id boltfile.PageID) *freePage {
	i, found := slices.BinarySearchFunc(f.pages, id, func(p freePage, id boltfile.PageID) int { return cmp.Compare(p.id, id) })
	if !found {
		return nil
	}
	return &f.pages[i]
}
