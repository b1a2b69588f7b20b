//go:build !amd64 || noasm

package beam

func kernelFor(int) kernel { return portable }
