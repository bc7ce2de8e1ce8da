package compute

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"saltus/generator/number"
	"saltus/generator/value"
	"saltus/generator/vocabulary"
)

// Starlark counts an operation as one step, however large its operands. This
// file bounds the size of values, and has large ones paid for in steps.

const (
	maxTextBytes = 64 << 20
	maxBits      = number.MaxDigits * 3322 / 1000
)

var (
	errItems = fmt.Errorf("the list would pass the limit of %s items", number.Int(vocabulary.MaxItems))
	errText  = fmt.Errorf("the text would pass the limit of %d MB", maxTextBytes>>20)
	errBits  = fmt.Errorf("the integer would pass the limit of %s digits", number.Int(number.MaxDigits))
)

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
