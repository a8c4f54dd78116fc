package telegram

import (
	"errors"
	"slices"
	"strings"
	"time"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"mancalabot/bot/chat"
)

// refusalIn returns the Bot API error in err, or a zero one.
func refusalIn(err error) tgbotapi.Error {
	if refusal, ok := errors.AsType[*tgbotapi.Error](err); ok {
		return *refusal
	}
	return tgbotapi.Error{}
}

func errorCode(err error) int { return refusalIn(err).Code }

// tokenRefused is for the error of getMe, whose address does not exist for a malformed token.
func tokenRefused(err error) bool { return errorCode(err) == 401 || errorCode(err) == 404 }

func retryAfter(err error) time.Duration {
	return time.Duration(refusalIn(err).RetryAfter) * time.Second
}

// errorContains reports whether Telegram's description of err holds one of the phrases,
// which are in lower case. Telegram changes the full wording at times.
func errorContains(err error, phrases ...string) bool {
	description := strings.ToLower(refusalIn(err).Message)
	return slices.ContainsFunc(phrases, func(p string) bool { return strings.Contains(description, p) })
}

// written reports whether a send or an edit that returned err left the message as asked.
func written(err error) bool { return err == nil || errorContains(err, "message is not modified") }

// retryable reports whether the call that failed is worth trying again.
func retryable(err error) bool {
	fault := classify(err).Fault
	return fault == chat.Transient || fault == chat.Throttled
}

// classify says what the core should do about a failed call.
func classify(err error) *chat.SendError {
	refusal, e := refusalIn(err), &chat.SendError{Err: err}
	switch {
	case refusal.Code == 429 || refusal.RetryAfter > 0:
		e.Fault, e.RetryAfter = chat.Throttled, max(retryAfter(err), time.Second)
	case refusal.MigrateToChatID != 0:
		e.Fault, e.MovedTo = chat.Relocated, chatID(refusal.MigrateToChatID)
	case refusal.Code != 400 && refusal.Code != 403 && refusal.Code != 413:
		// 401 too: the message should outlive a revoked token.
		e.Fault = chat.Transient
	case errorContains(err, "rights to send documents", "chat_send_docs_forbidden"):
		e.Fault, e.Permission = chat.Unreachable, "Send Files"
	case errorContains(err, "not enough rights", "have no rights", "have no write access",
		"chat_write_forbidden", "chat_send_plain_forbidden", "chat_restricted"):
		e.Fault, e.Permission = chat.Unreachable, "Send Messages"
	case errorContains(err, "message to edit not found", "can't be edited", "can't be deleted", "message_id_invalid"):
		e.Fault = chat.Uneditable
	case errorContains(err, "thread not found", "topic_closed", "topic_deleted"):
		e.Fault = chat.NoThread
	case refusal.Code == 403, errorContains(err, "chat not found", "upgraded to a supergroup", "peer_id_invalid"):
		e.Fault = chat.Unreachable
	default:
		e.Fault = chat.Rejected
	}
	return e
}
