package checkpoint

import (
	"fmt"

	"github.com/edgewise/edgewise/instances/puzzle"
)

// FirstPuzzle returns the puzzle of the first checkpoint that stores one, or nil if none does.
func FirstPuzzle(paths []string) (puzzle.Instance, error) {
	for _, path := range paths {
		contents, err := Read(path)
		if err != nil {
			return nil, err
		}
		if contents.Header == nil || !contents.Header.Embeds() {
			continue
		}
		p, err := contents.Header.Embedded()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		return p, nil
	}
	return nil, nil
}
