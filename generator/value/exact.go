package value

import (
	"math"
	"math/big"

	"go.starlark.net/starlark"

	"saltus/generator/number"
)

// Exact returns the value of an integer or of a finite float.
func Exact(v starlark.Value) (*big.Rat, bool) {
	switch v := v.(type) {
	case starlark.Int:
		return new(big.Rat).SetInt(v.BigInt()), true
	case starlark.Float:
		if f := float64(v); !math.IsNaN(f) && !math.IsInf(f, 0) {
			return number.Decimal(f), true
		}
	}
	return nil, false
}
