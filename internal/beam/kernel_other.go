//go:build !amd64 || noasm

package beam

func vectorKernels() []kernel { return nil }
