package engine

import (
	"math"

	"github.com/espalier-bt/espalier/runtime/internal/host"
)

// The tests here branch, where statusOf would not. The processor then learns the outcome
// sooner, and predicts the next node from it.

type integer interface {
	int8 | int16 | int32 | int64 | int | uint8 | uint16 | uint32 | uint64 | uint
}

type float interface{ float32 | float64 }

type number interface{ integer | float }

// plain values are only copied and tested for equality.
type plain[T comparable] struct{}

//go:noinline
func (plain[T]) compare(operator string, x, y address) operation {
	same, differs, ok := outcomes(operator)
	if !ok {
		return nil
	}
	return func(r *run) Status {
		if *value[T](r, x) == *value[T](r, y) {
			return same
		}
		return differs
	}
}

func outcomes(operator string) (same, differs Status, isEquality bool) {
	return statusOf(operator == "Equal"), statusOf(operator != "Equal"), operator == "Equal" || operator == "NotEqual"
}

//go:noinline
func (plain[T]) assign(to, from address) operation {
	return func(r *run) Status { *value[T](r, to) = *value[T](r, from); return Success }
}

func (plain[T]) compute(string, address, address, address) operation { return nil }

// numbers are Ts to Go. What is stored is wrapped or rounded to an M, which is the meta's type.
type numbers[T, M number] struct{}

//go:noinline
func (numbers[T, M]) order(operator string, x, y address) operation {
	if operator == "Greater" || operator == "GreaterEqual" {
		x, y = y, x
	}
	if operator == "Less" || operator == "Greater" {
		return func(r *run) Status {
			if *value[T](r, x) < *value[T](r, y) {
				return Success
			}
			return Failure
		}
	}
	return func(r *run) Status {
		if *value[T](r, x) <= *value[T](r, y) {
			return Success
		}
		return Failure
	}
}

//go:noinline
func (numbers[T, M]) assign(to, from address) operation {
	return func(r *run) Status { *value[T](r, to) = T(M(*value[T](r, from))); return Success }
}

//go:noinline
func (numbers[T, M]) compute(operator string, to, x, y address) operation {
	switch operator {
	case "Add":
		return func(r *run) Status { *value[T](r, to) = T(M(*value[T](r, x) + *value[T](r, y))); return Success }
	case "Sub":
		return func(r *run) Status { *value[T](r, to) = T(M(*value[T](r, x) - *value[T](r, y))); return Success }
	case "Mul":
		return func(r *run) Status { *value[T](r, to) = T(M(*value[T](r, x) * *value[T](r, y))); return Success }
	}
	isInteger := T(1)/2 == 0
	return func(r *run) Status {
		divisor := *value[T](r, y)
		if isInteger && divisor == 0 {
			return r.fail(errDivisionByZero)
		}
		*value[T](r, to) = T(M(*value[T](r, x) / divisor))
		return Success
	}
}

type integers[T, M integer] struct{ numbers[T, M] }

func (n integers[T, M]) compare(operator string, x, y address) operation {
	if equality := (plain[T]{}).compare(operator, x, y); equality != nil {
		return equality
	}
	return n.order(operator, x, y)
}

type floats[T, M float] struct{ numbers[T, M] }

//go:noinline
func (n floats[T, M]) compare(operator string, x, y address) operation {
	same, differs, ok := outcomes(operator)
	if !ok {
		return n.order(operator, x, y)
	}
	return func(r *run) Status {
		if a, b := *value[T](r, x), *value[T](r, y); a == b || math.Abs(float64(M(a-b))) <= host.FloatTolerance {
			return same
		}
		return differs
	}
}
