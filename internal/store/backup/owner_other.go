//go:build !unix

package backup

import "io/fs"

// On these systems a new file takes its rights from its folder, so there is no owner to keep.

func ownedByRoot(fs.FileInfo) bool { return false }

func giveTo(string, fs.FileInfo) error { return nil }
