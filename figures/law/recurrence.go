package law

// If each term from index m on is one fixed function of the m terms before it,
// then those m terms are a state, and a period that has held for m terms holds
// for ever.

import (
	"fmt"

	"github.com/dustin/go-humanize"
)

// OfRecurrence returns the plain period of such a sequence, indexed by heap. The
// law has a certificate if the window shows the state recurring.
func OfRecurrence(terms []int, m int) Law {
	l := Periodic(terms, len(terms))
	if l.Found && len(terms)-l.Onset-l.Period >= m {
		newest := l.Onset + max(m, 1) - 1
		l.Certificate = Recurred("heap", newest+l.Period, newest)
	}
	return l
}

// Recurred words the certificate of a state that has come round again.
func Recurred(unit string, again, first int) string {
	return fmt.Sprintf("the state at %[1]s %[2]s repeats that at %[1]s %[3]s",
		unit, humanize.Comma(int64(again)), humanize.Comma(int64(first)))
}
