package faketelegram

import (
	"maps"
	"net/http"
	"path"
	"strconv"
	"strings"
)

// Download names the file endpoint to [Server.Fail] and [Server.Calls].
const Download = "download"

const maxDownload = 20 << 20

// Document is a file that a person sends.
type Document struct {
	File
	Caption string
	// NoSize leaves out the size, which is optional.
	NoSize    bool
	Forwarded bool
	// GIF makes it an animation, which Telegram describes as a document too.
	GIF bool
}

// Send sends a document. In a group, privacy mode may keep it from the bot.
func (u *User) Send(in *Chat, d Document) Message {
	u.s.t.Helper()
	if len(d.Data) == 0 || units(d.Caption) > maxCaption {
		u.s.t.Fatalf("faketelegram: no client sends an empty file, or a caption over %d characters", maxCaption)
	}
	u.s.mu.Lock()
	defer u.s.mu.Unlock()
	id := "file_" + strconv.FormatInt(u.s.newID(), 10)
	u.s.documents[id] = &storedFile{data: d.Data}
	document := object{"file_id": id, "file_unique_id": "u" + id, "file_name": d.Name}
	if !d.NoSize {
		document["file_size"] = len(d.Data)
	}
	content := object{"document": document}
	if d.GIF {
		animation := object{"width": 1, "height": 1, "duration": 1}
		maps.Copy(animation, document)
		content["animation"] = animation
	}
	if d.Forwarded {
		content["forward_origin"] = object{"type": "hidden_user", "date": u.s.opts.Now().Unix(), "sender_user_name": "Somebody"}
	}
	return u.sendMedia(in, Message{Text: d.Caption, File: &d.File, service: content})
}

// SendPhoto is [User.Send] for a photo, which cannot be fetched.
func (u *User) SendPhoto(in *Chat, caption string) Message {
	u.s.mu.Lock()
	defer u.s.mu.Unlock()
	sizes := []object{{"file_id": "photo", "file_unique_id": "photo", "width": 1, "height": 1}}
	return u.sendMedia(in, Message{Text: caption, Picture: &File{Name: "photo"}, service: object{"photo": sizes}})
}

func (u *User) sendMedia(in *Chat, m Message) Message {
	if m.From = u; m.Text != "" {
		m.service["caption"] = m.Text
		if entities := u.s.entities(m.Text, nil); len(entities) > 0 {
			m.service["caption_entities"] = entities
		}
	}
	in.room.started = true
	posted := in.post(m)
	if in.deliversToBot(posted, nil) {
		u.s.push("message", posted.wireWithQuote())
	}
	return *posted
}

// storedFile can be downloaded once getFile has prepared it.
type storedFile struct {
	data     []byte
	prepared bool
}

func (s *Server) getFile(req request) (any, *Failure) {
	id := req.Get("file_id")
	f := s.documents[id]
	switch {
	case f == nil:
		return nil, badRequest("invalid file_id")
	case len(f.data) > maxDownload:
		return nil, badRequest("file is too big")
	}
	filePath := "documents/" + id
	if f.prepared = s.filesIn == ""; !f.prepared {
		filePath = path.Join(s.filesIn, Token, filePath)
	}
	return object{"file_id": id, "file_unique_id": "u" + id, "file_size": len(f.data), "file_path": filePath}, nil
}

// KeepFilesIn makes the server like Telegram's open-source one with --local: getFile names a path
// in a folder of its disk, and no file is served. Nothing is written there.
func (s *Server) KeepFilesIn(folder string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.filesIn = folder
}

// serveFile answers /file/bot<token>/<path>, given what follows "bot".
func (s *Server) serveFile(w http.ResponseWriter, r *http.Request, address string) {
	token, id, _ := strings.Cut(address, "/documents/")
	token, _, _ = strings.Cut(token, "//") // an absolute path follows
	injected, failure := s.admit(token, Download)
	s.mu.Lock()
	f := s.documents[id]
	if failure == nil && (f == nil || !f.prepared || r.Method != http.MethodGet) {
		failure = &Failure{Code: 404, Description: "Not Found"}
	}
	s.mu.Unlock()
	if s.fail(w, r, injected, failure) {
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	_, _ = w.Write(f.data) // the bot may have read enough
}
