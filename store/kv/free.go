package kv

import "mancalabot/store/internal/boltfile"

// freePages follows the pages that the newest commit does not use. bbolt does not say since when
// a page has been free, and so whether a snapshot may still read it. Only the writer uses it.
type freePages struct {
	// commit is the one last followed, listed its free pages in order, and end the first page past it.
	commit int
	listed []boltfile.PageID
	end    boltfile.PageID
	// fileEnd is how far the pages past end are accounted for.
	fileEnd boltfile.PageID
	// stale has each page that is not known to be zero, with the commit from which none has used it.
	stale map[boltfile.PageID]int
}

// follow notes a commit's free pages. It must see every commit, or it could miss a page that was used and freed again.
func (f *freePages) follow(commit int, listed []boltfile.PageID, end boltfile.PageID) {
	if commit == f.commit {
		return
	}
	for id := f.end; id < min(end, f.fileEnd); id++ {
		delete(f.stale, id)
	}
	old := f.listed
	for _, id := range listed {
		for ; len(old) > 0 && old[0] < id; old = old[1:] {
			delete(f.stale, old[0])
		}
		if len(old) > 0 && old[0] == id {
			old = old[1:]
		} else {
			f.stale[id] = commit
		}
	}
	for _, id := range old {
		delete(f.stale, id)
	}
	f.commit, f.listed, f.end = commit, append(f.listed[:0], listed...), end
}

// extend adds the pages between the commit's end and the file's, to which a killed commit may have written.
func (f *freePages) extend(fileEnd boltfile.PageID) {
	for id := max(f.end, f.fileEnd); id < fileEnd; id++ {
		f.stale[id] = 0
	}
	f.fileEnd = fileEnd
}

// distrust is for after a failed commit, which may have written to any of the pages.
func (f *freePages) distrust() {
	for _, id := range f.listed {
		if _, known := f.stale[id]; !known {
			f.stale[id] = 0 // it has been zeroed, so no snapshot reads it
		}
	}
	fileEnd := f.fileEnd
	f.fileEnd = 0
	f.extend(fileEnd)
}

// isStale reports whether a page may hold bytes that no commit from the given one on has used.
func (f *freePages) isStale(id boltfile.PageID, commit int) bool {
	since, found := f.stale[id]
	return found && since <= commit
}

func (f *freePages) allStale(commit int) []boltfile.PageID {
	ids := make([]boltfile.PageID, 0, len(f.stale))
	for id, since := range f.stale {
		if since <= commit {
			ids = append(ids, id)
		}
	}
	return ids
}
