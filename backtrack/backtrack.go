// Package backtrack is the exact search. It counts on bitset colour-index tables, many boards at
// a time, with vector kernels where the processor and the board allow. docs/backtracker.md explains it.
package backtrack

import (
	"fmt"
	"slices"

	"github.com/edgewise/edgewise/backtrack/internal/batch"
	"github.com/edgewise/edgewise/internal/text"
	"github.com/edgewise/edgewise/search"
)

// A Kernel names the inner loop of the batched search. The empty Kernel is [Auto].
// A board that is too wide for a vector kernel runs on [Go], and the outcome says so.
type Kernel string

// The kernels. All of them visit the same nodes.
const (
	Auto   Kernel = "auto"
	Go     Kernel = Kernel(batch.Go)
	AVX2   Kernel = Kernel(batch.AVX2)
	AVX512 Kernel = Kernel(batch.AVX512)
)

// Kernels lists the kernels that this processor can run. [Auto] is the last.
func Kernels() []Kernel {
	var kernels []Kernel
	for _, k := range batch.Kernels() {
		kernels = append(kernels, Kernel(k))
	}
	return kernels
}

// Validate returns an error if the kernel is unknown or this processor cannot run it.
func (k Kernel) Validate() error {
	_, err := k.resolve()
	return err
}

func (k Kernel) resolve() (batch.Kernel, error) {
	have := batch.Kernels()
	switch {
	case k == "" || k == Auto:
		return have[len(have)-1], nil
	case slices.Contains(have, batch.Kernel(k)):
		return batch.Kernel(k), nil
	case k == AVX2 || k == AVX512:
		return "", fmt.Errorf("the %s kernel cannot run here: this processor and build have %s", k, text.List(have))
	}
	return "", fmt.Errorf("unknown kernel %q: the kernels are auto, go, avx2 and avx512", k)
}

// Options are the shared options and the choice of kernel.
type Options struct {
	search.Options
	Kernel Kernel
}
