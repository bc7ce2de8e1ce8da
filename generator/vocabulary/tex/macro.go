package tex

// Macros are expanded before anything is read, since the reader sees what they become.

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// maxExpansions is KaTeX's own limit, and maxExpanded is in bytes.
const maxExpansions, maxExpanded = 1_000, 200_000

const parameters = "#1#2#3#4#5#6#7#8#9"

type macro struct {
	// params is the text between the name and the body, as in #1#2 or [#1]#2.
	params, body string
	// frozen is set if the body is a built-in command that \let has named, which no later macro changes.
	frozen bool
}

var (
	// These are the forms in which package markup hands on a page's definitions.
	definition = regexp.MustCompile(`^(?:\\global\s*)?\\g?def\s*(\\[a-zA-Z]+(?:@full)?)([^{}\\]*)`)
	alias      = regexp.MustCompile(`^(?:\\global\s*)?\\let\s*(\\[a-zA-Z]+)\s*=?\s*(\\[a-zA-Z]+)`)
	provided   = regexp.MustCompile(`^\\providecommand\*?\s*\{?\s*(\\[a-zA-Z]+)\s*\}?\s*(?:\[([0-9])\])?`)
	parameter  = regexp.MustCompile(`#[1-9]`)
	// definers are the commands with which those forms begin. Looking for them first spares the patterns.
	definers = strings.Fields(`\global \def \gdef \let \providecommand`)
)

var errExpansion = errors.New("the macros expand past the limit of 1,000 steps or 200,000 bytes")

// Expand replaces each macro by its meaning, unless keep says to leave it. The macros are
// those given, in KaTeX's form, and those that the text itself defines.
func Expand(text string, given map[string]string, keep func(command string) bool) (string, error) {
	macros := map[string]macro{}
	for name, body := range given {
		count := 0
		for _, found := range parameter.FindAllString(body, -1) {
			count = max(count, int(found[1]-'0'))
		}
		macros[name] = macro{params: parameters[:2*count], body: body}
	}
	var done strings.Builder
	for expansions := 0; text != ""; {
		token := Next(text)
		if strings.HasPrefix(text[len(token):], "@full") {
			token += "@full"
		}
		m, isMacro := macros[token]
		switch rest, defined := define(macros, text); {
		case defined:
			text = rest
		case strings.HasPrefix(text, `\@ifnextchar[`):
			chosen, rest, _ := Argument(text[len(`\@ifnextchar[`):])
			absent, rest, _ := Argument(rest)
			if !strings.HasPrefix(strings.TrimSpace(rest), "[") {
				chosen = absent
			}
			text = chosen + rest
		case !isMacro || keep(token):
			done.WriteString(token)
			text = text[len(token):]
		case m.frozen:
			done.WriteString(m.body + " ")
			text = text[len(token):]
		default:
			expansions++
			var ok bool
			text, ok = m.apply(text[len(token):])
			if !ok {
				return "", fmt.Errorf("the macro %s lacks an argument", token)
			}
			if expansions > maxExpansions || len(text) > maxExpanded {
				return "", errExpansion
			}
			done.WriteByte(' ') // so that a command before it does not run into a letter of its body
		}
	}
	return done.String(), nil
}

// define notes the definition with which text begins, if it does.
func define(macros map[string]macro, text string) (rest string, ok bool) {
	if !slices.ContainsFunc(definers, func(command string) bool { return strings.HasPrefix(text, command) }) {
		return text, false
	}
	if m := alias.FindStringSubmatch(text); m != nil {
		meaning, known := macros[m[2]]
		if !known {
			meaning = macro{body: m[2], frozen: true}
		}
		macros[m[1]] = meaning
		return text[len(m[0]):], true
	}
	if m := provided.FindStringSubmatch(text); m != nil {
		body, rest, ok := Argument(text[len(m[0]):])
		if _, known := macros[m[1]]; !known && !IsKnown(m[1]) {
			count, _ := strconv.Atoi(m[2])
			macros[m[1]] = macro{params: parameters[:2*count], body: body}
		}
		return rest, ok
	}
	m := definition.FindStringSubmatch(text)
	if m == nil {
		return text, false
	}
	body, rest, ok := Argument(text[len(m[0]):])
	macros[m[1]] = macro{params: strings.TrimSpace(m[2]), body: body}
	return rest, ok
}

// apply returns the text after the macro's name, with its body in place of its arguments.
func (m macro) apply(text string) (_ string, ok bool) {
	// Each argument runs to the delimiter after it, or is one group if there is none.
	delimiters := parameter.Split(m.params, -1)
	ok = true
	if delimiters[0] != "" {
		text, ok = strings.CutPrefix(strings.TrimSpace(text), delimiters[0])
	}
	args := make([]string, 9)
	for i := 0; i < min(len(delimiters)-1, len(args)) && ok; i++ {
		if delimiters[i+1] == "" {
			args[i], text, ok = Argument(text)
		} else {
			args[i], text, ok = strings.Cut(text, delimiters[i+1])
		}
	}
	if !ok {
		return "", false
	}
	size := 0
	body := parameter.ReplaceAllStringFunc(m.body, func(found string) string {
		if size > maxExpanded {
			return "" // the caller sees that it is too long already
		}
		size += len(args[found[1]-'1'])
		return " " + args[found[1]-'1'] + " "
	})
	if strings.HasSuffix(body, "@full") || strings.HasSuffix(body, "]") {
		return body + text, true
	}
	return body + " " + text, true
}
