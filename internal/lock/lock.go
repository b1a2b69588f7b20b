// Package lock keeps a second process away from a file.
package lock

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// Take locks a path until release is called or the process ends. The lock is a file beside it, so
// that the path itself may be replaced, and is hidden, so that a shell's * does not match it.
func Take(path string) (release func(), err error) {
	l := flock.New(filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".lock"))
	locked, err := l.TryLock()
	if err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	// Its last owner may have removed it between our opening and our locking.
	held, heldErr := l.Stat()
	named, namedErr := os.Stat(l.Path())
	if !locked || heldErr != nil || namedErr != nil || !os.SameFile(held, named) {
		_ = l.Close()
		return nil, fmt.Errorf("%s is in use by another process", path)
	}
	return func() { _, _ = os.Remove(l.Path()), l.Close() }, nil
}
