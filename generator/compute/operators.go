package compute

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"saltus/generator/number"
	"saltus/generator/value"
	"saltus/generator/vocabulary"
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

const (
	maxTextBytes = 64 << 20
	maxBits      = number.MaxDigits * 3322 / 1000
)

var (
	errItems = fmt.Errorf("the list would pass the limit of %s items", number.Int(vocabulary.MaxItems))
	errText  = fmt.Errorf("the text would pass the limit of %d MB", maxTextBytes>>20)
	errBits  = fmt.Errorf("the integer would pass the limit of %s digits", number.Int(number.MaxDigits))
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

// sizeOf returns the bits of an integer, the bytes of a text or the items of a
// list, with the limit on them and the error for passing it.
func sizeOf(v starlark.Value) (size, limit int, tooLarge error) {
	switch v := v.(type) {
	case starlark.Int:
		if _, small := v.Int64(); small {
			return 64, maxBits, errBits
		}
		return v.BigInt().BitLen(), maxBits, errBits
	case starlark.String, starlark.Bytes:
		return starlark.Len(v), maxTextBytes, errText
	}
	return max(starlark.Len(v), 0), vocabulary.MaxItems, errItems
}

// weightOf is the number of steps that it takes to make or read v.
func weightOf(v starlark.Value) int {
	size, limit, _ := sizeOf(v)
	switch limit {
	case maxBits:
		return size / 16 * (1 + size/20_000)
	case maxTextBytes:
		return size / 16
	}
	return size
}

// sized passes on the result of an operation once it is paid for and within the limits.
func sized(thread *starlark.Thread, v starlark.Value, err error) (starlark.Value, error) {
	if err != nil {
		return nil, err
	}
	if size, limit, tooLarge := sizeOf(v); size > limit {
		return nil, tooLarge
	}
	vocabulary.Charge(thread, weightOf(v))
	return v, nil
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

// checkRepeat refuses [0] * n before the memory is asked for.
func checkRepeat(items, times starlark.Value) error {
	n, isInt := times.(starlark.Int)
	if !isInt || starlark.Len(items) <= 0 {
		return nil
	}
	if size, limit, tooLarge := sizeOf(items); float64(n.Float())*float64(size) > float64(limit) {
		return tooLarge
	}
	return nil
}

// metered returns a built-in function that pays for the size of what it reads
// and makes. Anything else is returned as it is.
func metered(fn starlark.Value) starlark.Value {
	b, ok := fn.(*starlark.Builtin)
	if !ok {
		return fn
	}
	return starlark.NewBuiltin(b.Name(), func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		if err := checkCall(b, args); err != nil {
			return nil, err
		}
		for _, arg := range args {
			vocabulary.Charge(thread, 4*weightOf(arg))
		}
		if b.Name() != "extend" && b.Name() != "update" {
			vocabulary.Charge(thread, weightOf(b.Receiver())/4)
		}
		result, err := b.CallInternal(thread, args, kwargs)
		return sized(thread, result, err)
	})
}

// checkCall refuses a call that would pass a limit, before it is made.
func checkCall(b *starlark.Builtin, args starlark.Tuple) error {
	var first starlark.Value = starlark.None
	if len(args) > 0 {
		first = args[0]
	}
	text, _ := first.(starlark.String)
	switch strings.TrimPrefix(b.Name(), "json.") {
	case "extend", "elems", "codepoints":
		if starlark.Len(b.Receiver())+starlark.Len(first) > vocabulary.MaxItems {
			return errItems
		}
	case "int":
		if len(text) > number.MaxDigits {
			return errBits
		}
	case "decode":
		// Unlike Go's decoder, Starlark's has no limit on nesting.
		if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil && strings.Contains(err.Error(), "depth") {
			return errors.New("json.decode: the text is nested deeper than the limit of 10,000")
		}
	case "str", "repr", "print", "fail", "format", "join", "encode":
		if _, err := value.Writable(args); err != nil && (len(args) != 1 || text == "") {
			return err
		}
	}
	if receiver, ok := b.Receiver().(starlark.String); ok && len(args) > 0 && (b.Name() == "join" || b.Name() == "replace") {
		// Each item is joined by the receiver, or each byte of it replaced.
		if last := args[min(1, len(args)-1)]; len(receiver)*starlark.Len(last) > 8*maxTextBytes {
			return errText
		}
	}
	return nil
}
