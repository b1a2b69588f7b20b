//go:build !amd64 || noasm

package batch

func vectorKernels() []vectorKernel { return nil }
