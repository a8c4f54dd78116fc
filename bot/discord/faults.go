package discord

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"mancalabot/bot/chat"
)

// Discord's JSON error codes.
const (
	codeUnknownChannel     = 10003
	codeUnknownGuild       = 10004
	codeUnknownMessage     = 10008
	codeUnknownWebhook     = 10015
	codeUnknownInteraction = 10062
	codeExplicitContent    = 20009
	codeChannelWriteLimit  = 20028
	codeOldEditLimit       = 30046
	codeDMsTooFast         = 40003
	codeAcknowledged       = 40060
	codeFollowUpLimit      = 40094
	codeMissingAccess      = 50001
	codeNotAuthor          = 50005
	codeCannotDM           = 50007
	codeMissingPermission  = 50013
	codeWrongChannelType   = 50024
	codeInvalidWebhook     = 50027
	codeInvalidBody        = 50035
	codeFileTooLarge       = 50045
	codeThreadArchived     = 50083
	codeNoSharedGuild      = 50278
	codeThreadLocked       = 160005
	codeAutoMod            = 200000
	codeUploadsLimited     = 400001
)

// refusal is an error reply. It keeps none of the reply's words, which can
// quote the request.
type refusal struct {
	status, code int
	retryAfter   time.Duration
	global       bool
	// fields are what was wrong with an invalid body, as in "2.options.0.name: BASE_TYPE_REQUIRED".
	fields []string
}

func readRefusal(resp *http.Response) *refusal {
	var reply struct {
		Code       int
		RetryAfter float64 `json:"retry_after"`
		Global     bool
		Errors     json.RawMessage
	}
	_ = json.NewDecoder(io.LimitReader(resp.Body, 1<<16)).Decode(&reply) // if it is not JSON, the status alone decides
	return &refusal{
		status:     resp.StatusCode,
		code:       reply.Code,
		retryAfter: cmp.Or(time.Duration(reply.RetryAfter*float64(time.Second)), seconds(resp.Header.Get("Retry-After"))),
		global:     reply.Global || resp.Header.Get("X-RateLimit-Global") != "",
		fields:     faultyFields(nil, reply.Errors),
	}
}

// The most faulty fields that an error names, and the deepest that are looked for.
const maxFields, maxFieldDepth = 5, 12

// faultyFields flattens the part of a reply's tree of errors that is under path.
func faultyFields(path []string, tree json.RawMessage) (fields []string) {
	var branches map[string]json.RawMessage
	if len(path) > maxFieldDepth || json.Unmarshal(tree, &branches) != nil {
		return nil
	}
	for _, key := range slices.Sorted(maps.Keys(branches)) {
		var faults []struct{ Code string }
		if key != "_errors" {
			fields = append(fields, faultyFields(append(path, key), branches[key])...)
		} else if json.Unmarshal(branches[key], &faults) == nil {
			for _, f := range faults {
				fields = append(fields, cmp.Or(strings.Join(path, "."), "body")+": "+f.Code)
			}
		}
	}
	return fields[:min(len(fields), maxFields)]
}

// seconds reads a header's fractional seconds, and anything else as none.
func seconds(s string) time.Duration {
	f, _ := strconv.ParseFloat(s, 64)
	return time.Duration(f * float64(time.Second))
}

func (r *refusal) Error() string {
	text := fmt.Sprintf("Discord answered HTTP %d, code %d", r.status, r.code)
	if len(r.fields) > 0 {
		text += " (" + strings.Join(r.fields, "; ") + ")"
	}
	return text
}

func (r *refusal) sendError(method string) *chat.SendError {
	e := &chat.SendError{Fault: r.fault(method != http.MethodPost), Err: r}
	if e.Fault == chat.Throttled {
		e.RetryAfter = r.wait()
	}
	return e
}

// serverError reports whether r, which may be nil, is a failure of Discord's own.
func (r *refusal) serverError() bool { return r != nil && r.status >= http.StatusInternalServerError }

// wait is how long a throttled call must wait, even if the reply does not say.
func (r *refusal) wait() time.Duration { return cmp.Or(max(r.retryAfter, 0), 5*time.Second) }

// fault says what to do about the refusal of a new message, or of a change to an old one.
func (r *refusal) fault(change bool) chat.Fault {
	switch r.code {
	case codeUnknownMessage, codeOldEditLimit, codeNotAuthor:
		return chat.Uneditable
	case codeThreadArchived:
		if change {
			return chat.Uneditable
		}
		return chat.Unreachable
	case codeUnknownChannel, codeUnknownGuild, codeMissingAccess, codeMissingPermission,
		codeCannotDM, codeNoSharedGuild, codeThreadLocked:
		return chat.Unreachable
	case codeChannelWriteLimit, codeDMsTooFast:
		return chat.Throttled
	case codeAutoMod, codeUploadsLimited, codeExplicitContent, codeFileTooLarge:
		return chat.Rejected
	}
	switch {
	case r.status == http.StatusTooManyRequests:
		return chat.Throttled
	case r.status == http.StatusNotFound && change:
		return chat.Uneditable
	case r.status == http.StatusNotFound, r.status == http.StatusForbidden:
		return chat.Unreachable
	case r.status/100 == 4 && r.status != http.StatusRequestTimeout:
		return chat.Rejected
	}
	return chat.Transient
}

// refusalIn returns the error reply in err, or a zero one.
func refusalIn(err error) refusal {
	if r, ok := errors.AsType[*refusal](err); ok {
		return *r
	}
	return refusal{}
}

func codeOf(err error) int { return refusalIn(err).code }

// tokenUnusable reports whether err says that an interaction's token allows no more calls.
func tokenUnusable(err error) bool {
	switch codeOf(err) {
	case codeUnknownInteraction, codeUnknownWebhook, codeInvalidWebhook, codeFollowUpLimit:
		return true
	}
	return false
}

// mayBePictureRefusal reports whether a refused message might be accepted without its picture.
func mayBePictureRefusal(err error) bool {
	switch codeOf(err) {
	case codeMissingPermission, codeUploadsLimited, codeExplicitContent, codeFileTooLarge:
		return true
	}
	return refusalIn(err).status == http.StatusRequestEntityTooLarge
}

// transient reports whether the failed call may have worked, or might next time.
func transient(err error) bool { return isFault(err, chat.Transient) }

func isFault(err error, f chat.Fault) bool {
	e, ok := errors.AsType[*chat.SendError](err)
	return ok && e.Fault == f
}
