package conversations

import "testing"

func TestTelegramSaysThatItsServerServesNoFiles(t *testing.T) {
	p := newTelegramPlay(t)
	p.server.KeepFilesIn("/var/lib/telegram-bot-api")
	p.send(document(uploadedRecord, ""), "the Telegram server that I am run through does not pass them on")
}
