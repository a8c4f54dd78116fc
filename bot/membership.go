package bot

// joined greets a group. In a private chat the person's /start follows at once.
func (r *request) joined() error {
	if !r.ev.Private {
		r.reply(r.greeting())
	}
	return nil
}

func (r *request) left() error {
	r.tx.Park(r.ev.Chat, "")
	return nil
}

func (r *request) moved() error {
	r.tx.MoveChat(r.ev.Chat, r.ev.MovedTo)
	r.elsewhere = append(r.elsewhere, r.ev.MovedTo)
	return nil
}
