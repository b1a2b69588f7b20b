//go:build !noasm

package batch

import "golang.org/x/sys/cpu"

//go:generate go run -C ../../../internal/kernelgen . -out ../../backtrack/internal/batch/step_amd64.s -stubs ../../backtrack/internal/batch/step_amd64.go -pkg batch batch

func vectorKernels() (kernels []vectorKernel) {
	if cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT {
		kernels = append(kernels, vectorKernel{name: AVX2, planes: planesAVX2, joint: jointAVX2})
	}
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512CD && cpu.X86.HasPOPCNT {
		avx512 := vectorKernel{name: AVX512, lanes: stepAVX512, fused: fusedAVX512, planes: planesAVX512, joint: jointAVX512}
		kernels = append(kernels, avx512)
	}
	return kernels
}

func stepAVX512(c *laneCall) (keep, out int) {
	step := avx512Gather
	if c.colourBits == 3 {
		step = avx512
	}
	swap := c.table.rim != c.nextTable.rim
	return step(c.here, c.next, &c.nextTable.fits, c.from, c.to, c.out, c.colourBits, swap, &c.table.byBit, c.cols)
}
