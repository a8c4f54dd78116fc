package fakediscord

import (
	"cmp"
	"net/http"
	"slices"
)

const maxFiles, maxFileSize = 10, 10 << 20

// File is an attachment.
type File struct {
	Name, Description string
	// Type is the media type that it was uploaded as.
	Type string
	Data []byte

	id string // the n of files[n] in a request, and the server's own after
}

// attachment is a request's mention of an upload, or of a file to keep.
type attachment struct{ ID, Filename, Description string }

// attach returns the files that d leaves m with. Without a list, uploads add to
// the old files; with one, only those listed remain.
func (m *Message) attach(d messageBody) ([]File, *refusal) {
	files := slices.Concat(m.Files, d.files)
	if d.Attachments != nil {
		var listed []File
		for _, a := range *d.Attachments {
			i := slices.IndexFunc(files, func(f File) bool { return f.id == a.ID })
			if i < 0 || !within(a.Description, 0, 1024) {
				return nil, invalid("attachment %q is unknown, or its description is over 1024 characters", a.ID)
			}
			f := files[i]
			f.Name, f.Description = cmp.Or(a.Filename, f.Name), cmp.Or(a.Description, f.Description)
			listed = append(listed, f)
		}
		files = listed
	}
	if len(files) > maxFiles {
		return nil, invalid("more than %d attachments", maxFiles)
	}
	for i, f := range files {
		if len(f.Data) > maxFileSize {
			return nil, &refusal{http.StatusRequestEntityTooLarge, 40005, "Request entity too large"}
		}
		if slices.ContainsFunc(d.files, func(upload File) bool { return upload.id == f.id }) {
			files[i].id = m.channel.s.newID()
		}
	}
	return files, nil
}
