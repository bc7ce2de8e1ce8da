package value

import (
	"strconv"

	"go.starlark.net/starlark"
)

// A Citation is the value of cite(source). A claim with this value always holds.
type Citation string

func (c Citation) String() string { return "cite(" + strconv.Quote(string(c)) + ")" }

// Type implements [starlark.Value].
func (Citation) Type() string { return "citation" }

// Freeze implements [starlark.Value].
func (Citation) Freeze() {}

// Truth implements [starlark.Value]. [Truth] refuses to ask for it.
func (Citation) Truth() starlark.Bool { return false }

// Hash implements [starlark.Value].
func (c Citation) Hash() (uint32, error) { return starlark.String(c).Hash() }
