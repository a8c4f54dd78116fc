package fakediscord

import (
	"net/http"
	"net/url"
)

const downloadPath = "/ephemeral-attachments/"

// Upload is a file that a person gives to a command, as the value of an option.
type Upload struct {
	Name string
	Data []byte
	// Gone makes its address answer 404, as one that has expired does.
	Gone bool
	// Hold, if set, delays the download until it is closed.
	Hold <-chan struct{}
}

// Downloads counts the requests for uploads.
func (s *Server) Downloads() int { return read(s, func() int { return s.downloads }) }

// host stores an upload, and returns its id and its description in an interaction.
func (s *Server) host(u Upload) (id string, described object) {
	s.t.Helper()
	if len(u.Data) > maxFileSize {
		s.t.Fatalf("fakediscord: no client sends %d bytes", len(u.Data))
	}
	id = s.newID()
	s.uploads[id] = u
	address := s.URL + downloadPath + id + "/" + url.PathEscape(u.Name) + "?hm=" + signature(id)
	return id, object{"id": id, "filename": u.Name, "size": len(u.Data), "url": address, "proxy_url": address, "ephemeral": true}
}

func signature(id string) string { return "signed-" + id }

// serveUpload stands for Discord's content network, which takes a signed address and no token.
func (s *Server) serveUpload(w http.ResponseWriter, r *http.Request) {
	if r.Header.Get("Authorization") != "" {
		s.t.Errorf("fakediscord: a token was sent for an attachment")
	}
	id := r.PathValue("id")
	unlock := s.lock()
	u, ok := s.uploads[id]
	s.downloads++
	unlock()
	if !ok || u.Gone || r.PathValue("name") != u.Name || r.URL.Query().Get("hm") != signature(id) {
		http.Error(w, "This content is no longer available.", http.StatusNotFound)
		return
	}
	if u.Hold != nil {
		select {
		case <-u.Hold:
		case <-r.Context().Done():
			return
		}
	}
	_, _ = w.Write(u.Data) // the bot may have read enough
}
