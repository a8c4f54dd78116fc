//go:build !unix

package upkeep

import "os"

func keepOwner(*os.File, os.FileInfo) error { return nil }
