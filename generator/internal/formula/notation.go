package formula

// The subject's notation is left to its grammar. This file works out the terms that stand inside it.

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"saltus/generator/internal/formula/syntax"
	"saltus/generator/value"
	"saltus/generator/vocabulary"
)

// stepsPerReading is what it costs to write a notation out and have it read.
const stepsPerReading = 60

func (c *checker) notation(n *syntax.Node) term {
	parts := c.terms(n.Args)
	between := strings.Split(n.Name, "%s")
	return func() (starlark.Value, error) {
		text := between[0]
		for i, part := range parts {
			v, err := part()
			if err != nil {
				return nil, err
			}
			written, err := c.texOf(v)
			if err != nil {
				return nil, err
			}
			// The minus of a count would be read as taking away.
			if written[0] == '-' && text != "" {
				return nil, fmt.Errorf("%s has %s where its number cannot be negative", n.Text(), value.Brief(v))
			}
			text += written + between[i+1]
		}
		vocabulary.Charge(c.Thread, stepsPerReading)
		// The empty command tells the grammar that the text is TeX.
		v, err := c.Grammar.Read(c.Thread, text+`\,`)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", text, err)
		}
		return v, nil
	}
}

// vetPlusMinus returns a check that refuses x = ±1 and x ≠ ±1 where x is a plain 1 or −1.
// It returns nil for any other comparison.
func (c *checker) vetPlusMinus(n *syntax.Node) func(x, y starlark.Value) error {
	for i, side := range n.Args {
		plus := withSign(side, "+")
		if n.Name != "≠" && n.Name != "=" || plus == nil {
			continue
		}
		readings := []term{c.term(plus), c.term(withSign(side, "-"))}
		return func(x, y starlark.Value) error {
			other := []starlark.Value{y, x}[i]
			for _, reading := range readings {
				v, err := reading()
				if err != nil || isNotation(other) {
					continue // then ± is only the subject's
				}
				if same, _ := c.relate("=", other, v); same {
					return fmt.Errorf(`%s could be one value or a choice of two; for the choice, write %s \{…\}`,
						side.Text(), map[string]string{"=": `\in`, "≠": `\notin`}[n.Name])
				}
			}
			return nil
		}
	}
	return nil
}

// withSign returns n with a plain sign in place of its first ±, or nil if it has none.
func withSign(n *syntax.Node, sign string) *syntax.Node {
	changed := *n
	if n.Kind == syntax.Notation {
		changed.Name = strings.NewReplacer("±", sign, `\pm`, sign).Replace(n.Name)
		if changed.Name != n.Name {
			return &changed
		}
	}
	for i, arg := range n.Args {
		if arg := withSign(arg, sign); arg != nil {
			changed.Args = slices.Clone(n.Args)
			changed.Args[i] = arg
			return &changed
		}
	}
	return nil
}

func (c *checker) texOf(v starlark.Value) (string, error) {
	if r, ok := c.rational(v); ok && r.IsInt() {
		return r.RatString(), nil
	} else if ok {
		return strings.Replace(fmt.Sprintf(`\frac{%s}{%s}`, r.Num(), r.Denom()), `\frac{-`, `-\frac{`, 1), nil
	}
	if n, ok := v.(vocabulary.Notation); ok {
		return "(" + n.TeX() + ")", nil
	}
	return "", fmt.Errorf("%s (%s) cannot stand in the notation", value.Brief(v), v.Type())
}

// asNotation returns a value that the subject's own operators take.
func (c *checker) asNotation(v starlark.Value) (starlark.Value, error) {
	r, ok := c.rational(v)
	switch _, already := v.(vocabulary.Notation); {
	case already || !ok:
		return v, nil
	case r.IsInt():
		return starlark.MakeBigInt(r.Num()), nil
	case c.Grammar == nil:
		return nil, fmt.Errorf("%s is not a whole number", r.RatString())
	}
	n, err := c.Grammar.Read(c.Thread, r.RatString())
	if err != nil {
		return nil, fmt.Errorf("%s is not a whole number, and %w", r.RatString(), err)
	}
	return n, nil
}

func (c *checker) form(n *syntax.Node) term {
	sides := [2]list{c.options(n.Args[0]), c.options(n.Args[1])}
	return func() (starlark.Value, error) {
		if c.Grammar == nil {
			return nil, errors.New("this vocabulary has no notation with bars in braces")
		}
		var options [2]starlark.Tuple
		for i, side := range sides {
			values, err := side()
			options[i] = make(starlark.Tuple, len(values))
			for j := 0; j < len(values) && err == nil; j++ {
				options[i][j], err = c.asNotation(values[j])
			}
			if err != nil {
				return nil, err
			}
		}
		return c.Grammar.Form(c.Thread, options[0], options[1])
	}
}
