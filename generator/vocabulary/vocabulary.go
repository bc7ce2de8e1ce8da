// Package vocabulary is the contract between the generator and the subjects
// that essays are about.
//
// A subject hands the generator a dictionary of Starlark names. Its functions
// return plain Starlark values, or one of three kinds that the generator knows
// how to judge and show: a [Notation], a [Record] or a [Figure]. They reach the
// page that called them through [PageOf].
package vocabulary

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// MaxItems is the length of the longest list that a page may make.
const MaxItems = 5_000_000

// A Notation is a mathematical object with a written form of its own. It is set
// as maths, has no truth value, and may be compared with an integer.
//
// Its String method gives ASCII: in full where FullText succeeds, and visibly
// cut short otherwise.
type Notation interface {
	starlark.Value

	// FullText is ASCII that Read turns back into an equal value.
	// It fails if that text would be too long to write.
	FullText() (string, error)
	// Text is Unicode for a label or a title, visibly cut short if long.
	Text() string
	// TeX is the form for a page, visibly cut short if long.
	TeX() string
	// Read parses ASCII, Unicode or TeX (without dollars) as a value of this kind.
	Read(text string) (Notation, error)
	// Compare applies one of == != < <= > >= by value. The other side is a
	// value of the same kind or an integer.
	Compare(op syntax.Token, other starlark.Value) (bool, error)
	// Integer returns the integer that equals this value, if there is one.
	Integer() (starlark.Int, bool)
}
