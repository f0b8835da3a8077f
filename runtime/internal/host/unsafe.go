package host

import "unsafe"

// This file is the runtime's only use of package unsafe. Every offset given to
// it comes from reflection or from a Layout, for the type that it is used with.

// Pointer is the address of a value whose type is known from elsewhere.
type Pointer = unsafe.Pointer

// At returns the T that lies offset bytes after base.
func At[T any](base Pointer, offset uintptr) *T { return (*T)(unsafe.Add(base, offset)) }

// Add returns the address offset bytes after base.
func Add(base Pointer, offset uintptr) Pointer { return unsafe.Add(base, offset) }

// AddressOf forgets the type of a pointer.
func AddressOf[T any](p *T) Pointer { return unsafe.Pointer(p) }

// OffsetIn returns the offset of a field in the struct that holds it.
func OffsetIn[S, F any](holder *S, field *F) uintptr {
	return uintptr(unsafe.Pointer(field)) - uintptr(unsafe.Pointer(holder))
}

// Slice returns the length values of type T that start offset bytes after base.
func Slice[T any](base Pointer, offset uintptr, length int) []T {
	return unsafe.Slice(At[T](base, offset), length)
}
