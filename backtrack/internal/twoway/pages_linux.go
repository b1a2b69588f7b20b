package twoway

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// scattered returns a slice for random access. On huge pages a lookup does not miss the TLB as well as the cache.
func scattered[T uint32 | uint64](n int) []T {
	s := make([]T, n)
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&s[0])), n*int(unsafe.Sizeof(s[0])))
	if toPage := int(-uintptr(unsafe.Pointer(&s[0])) % uintptr(os.Getpagesize())); len(bytes) > 4<<20 {
		_ = unix.Madvise(bytes[toPage:], unix.MADV_HUGEPAGE) // only a hint
	}
	return s
}
