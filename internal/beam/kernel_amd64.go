//go:build !noasm

package beam

import (
	"golang.org/x/sys/cpu"

	"github.com/edgewise/edgewise/search"
)

//go:generate go run -C ../kernelgen . -out ../beam/kernel_amd64.s beam

// vectorKernels lists those that the processor can run, the fastest last.
func vectorKernels() (kernels []kernel) {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasPOPCNT || !cpu.X86.HasBMI2 {
		return nil
	}
	kernels = append(kernels, kernel{name: search.KernelAVX2, list: listAVX2, rate: rate, sift: siftAVX2, lay: layAVX2})
	if cpu.X86.HasAVX512F {
		avx512 := kernel{name: search.KernelAVX512, list: listEither, rate: rate, sift: siftAVX512, lay: layEither}
		kernels = append(kernels, avx512)
	}
	return kernels
}

// listEither keeps the wider loop for long lists. Its loads and stores cross more cache lines.
func listEither(j *job, parents []uint32, spans []span, n int) int {
	if j.gathers || j.mismatches > 0 {
		return listAVX512(j, parents, spans, n)
	}
	return listAVX2(j, parents, spans, n)
}

// layEither keeps the wider loop for large states, for the same reason.
func layEither(j *job, n int, children state) {
	if j.gathers {
		layAVX512(j, n, children)
	} else {
		layAVX2(j, n, children)
	}
}

//go:noescape
func listAVX2(j *job, parents []uint32, spans []span, n int) int

//go:noescape
func listAVX512(j *job, parents []uint32, spans []span, n int) int

// rate serves both instruction sets, since an outlook fills only the narrower register.
//
//go:noescape
func rate(j *job, n int)

//go:noescape
func siftAVX2(j *job, n int) int

//go:noescape
func siftAVX512(j *job, n int) int

//go:noescape
func layAVX2(j *job, n int, children state)

//go:noescape
func layAVX512(j *job, n int, children state)
