package faketelegram

import (
	"bytes"
	"image"
	"image/gif"
	"image/png"
)

const (
	maxPhotoBytes = 10 << 20
	// maxPhotoSides bounds width and height added together.
	maxPhotoSides = 10_000
	maxPhotoRatio = 20
)

func (s *Server) sendDocument(req request) (any, *Failure) { return s.sendUpload(req, "document") }

func (s *Server) sendPhoto(req request) (any, *Failure) { return s.sendUpload(req, "photo") }

func (s *Server) sendAnimation(req request) (any, *Failure) { return s.sendUpload(req, "animation") }

func (s *Server) sendUpload(req request, kind string) (any, *Failure) {
	m, refusal := s.composeUpload(req, kind, kind)
	if refusal != nil {
		return nil, refusal
	}
	return s.send(req, m, kind+"s")
}

// composeUpload is compose for a caption and the file in a field.
func (s *Server) composeUpload(req request, kind, field string) (Message, *Failure) {
	f, ok := req.files[field]
	switch {
	case !ok:
		return Message{}, badRequest("there is no " + kind + " in the request")
	case len(f.Data) == 0:
		return Message{}, badRequest("file must be non-empty")
	}
	m, refusal := s.compose(req, "caption")
	if refusal != nil {
		return m, refusal
	}
	m.Preview = false
	switch kind {
	case "document":
		m.File = &f
	case "photo":
		m.Picture, refusal = &f, checkPhoto(f.Data)
	case "animation":
		m.Picture = &f
		// Telegram may show a bad one as a file. A test is better served by a refusal.
		if _, err := gif.DecodeAll(bytes.NewReader(f.Data)); err != nil {
			refusal = badRequest("wrong type of the animation")
		}
	default:
		refusal = badRequest("can't parse InputMedia: type is unsupported")
	}
	return m, refusal
}

func checkPhoto(data []byte) *Failure {
	if len(data) > maxPhotoBytes {
		return badRequest("file is too big for a photo")
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return badRequest("IMAGE_PROCESS_FAILED")
	}
	if !fitsPhoto(picture.Bounds().Size()) {
		return badRequest("PHOTO_INVALID_DIMENSIONS")
	}
	return nil
}

func fitsPhoto(size image.Point) bool {
	return size.X+size.Y <= maxPhotoSides && max(size.X, size.Y) <= maxPhotoRatio*min(size.X, size.Y)
}
