package compute

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"saltus/generator/value"
)

// The names by which rewritten code calls the functions of this file.
const (
	scopeName   = "$scope"
	truthName   = "$truth"
	sizedName   = "$sized"
	meteredName = "$metered"
	lenientName = "$lenient"
)

func operatorName(op syntax.Token) string { return "$" + op.String() }

var (
	comparisons = []syntax.Token{syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE, syntax.IN, syntax.NOT_IN}
	// growers are the operators that can double the size of a value in one step.
	growers = []syntax.Token{syntax.PLUS, syntax.STAR, syntax.PERCENT, syntax.LTLT}
	// costlyMethods take time in proportion to their operands.
	costlyMethods = strings.Fields(`extend insert remove index count keys values items union
		join replace format split splitlines find upper lower elems codepoints`)
)

type builtinFunc = func(*starlark.Thread, *starlark.Builtin, starlark.Tuple, []starlark.Tuple) (starlark.Value, error)

func operators() starlark.StringDict {
	dict := starlark.StringDict{}
	define := func(name string, fn func(*starlark.Thread, starlark.Tuple) (starlark.Value, error)) {
		dict[name] = starlark.NewBuiltin(name, func(t *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
			return fn(t, args)
		})
	}
	for _, op := range comparisons {
		define(operatorName(op), func(t *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
			holds, err := value.Compare(t, op, args[0], args[1])
			return starlark.Bool(holds), err
		})
	}
	for _, op := range slices.Concat(growers, []syntax.Token{syntax.PLUS_EQ, syntax.PIPE_EQ}) {
		define(operatorName(op), func(t *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
			return arithmetic(t, op, args[0], args[1])
		})
	}
	define(truthName, func(_ *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
		_, err := value.Truth(args[0])
		return args[0], err
	})
	define(sizedName, func(t *starlark.Thread, args starlark.Tuple) (starlark.Value, error) { return sized(t, args[0], nil) })
	define(meteredName, func(_ *starlark.Thread, args starlark.Tuple) (starlark.Value, error) { return metered(args[0]), nil })
	define(lenientName, func(_ *starlark.Thread, args starlark.Tuple) (starlark.Value, error) { return lenient(args[0]), nil })
	return dict
}

func arithmetic(thread *starlark.Thread, op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	switch op {
	case syntax.PLUS_EQ:
		if list, ok := x.(*starlark.List); ok {
			return inPlace(thread, list, "extend", y)
		}
		op = syntax.PLUS
	case syntax.PIPE_EQ:
		if dict, ok := x.(*starlark.Dict); ok {
			return inPlace(thread, dict, "update", y)
		}
		op = syntax.PIPE
	case syntax.STAR:
		if err := checkRepeat(x, y); err != nil {
			return nil, err
		} else if err := checkRepeat(y, x); err != nil {
			return nil, err
		}
	case syntax.PERCENT:
		if _, isFormat := x.(starlark.String); isFormat {
			if _, err := value.Writable(y); err != nil {
				return nil, err
			}
		}
	case syntax.LTLT:
		// Starlark's own shift stops at 512 places.
		whole, isInt := x.(starlark.Int)
		if places, err := starlark.AsInt32(y); isInt && err == nil && places >= 0 && places <= maxBits {
			return sized(thread, whole.Lsh(uint(places)), nil)
		} else if n, ok := y.(starlark.Int); isInt && ok && n.Sign() > 0 {
			return nil, errBits
		}
	}
	result, err := starlark.Binary(op, x, y)
	return sized(thread, result, err)
}

func inPlace(thread *starlark.Thread, x starlark.HasAttrs, method string, y starlark.Value) (starlark.Value, error) {
	fn, err := x.Attr(method)
	if err == nil {
		_, err = starlark.Call(thread, metered(fn), starlark.Tuple{y}, nil)
	}
	return x, err
}
