package chat

import (
	"context"
	"errors"
	"io"
)

// ErrFilesNotServed is from an [Upload.Open] that would fail for any file, because of how the bot is set up.
var ErrFilesNotServed = errors.New("files cannot be fetched")

// Upload is a file that somebody has sent, and that has yet to be fetched.
type Upload struct {
	// Size is in bytes, as the platform declares it. It is 0 if unknown, and may be wrong.
	Size int64
	// Open starts the fetch, which ends with ctx. No error holds a token or the file's address.
	Open func(ctx context.Context) (io.ReadCloser, error)
}
