package bot

// These bound who may wait for an easel, well below the outbox's workers, so that
// some are always free for chats that draw nothing.
const (
	maxWaitingPictures = 24
	maxWaitingFilms    = 6
)

// easel lets a few draw at once, and turns away those who would have to wait long.
type easel struct{ admitted, drawing chan struct{} }

func newEasel(waiting int) easel {
	at := min(halfTheCores(), waiting)
	return easel{make(chan struct{}, waiting), make(chan struct{}, at)}
}

// draw returns nil if the easel is too busy or the drawing fails.
func (b *Bot) draw(e easel, drawing func() ([]byte, error)) []byte {
	select {
	case e.admitted <- struct{}{}:
	default:
		return nil
	}
	e.drawing <- struct{}{}
	defer func() { <-e.drawing; <-e.admitted }()
	data, err := drawing()
	if err != nil {
		b.log.Error("cannot draw", "err", err)
		return nil
	}
	return data
}
