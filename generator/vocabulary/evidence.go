package vocabulary

// A Kind says how much a result is worth. A greater Kind is weaker, so the Kind
// of a claim is the maximum over what it rests on.
type Kind int

// The kinds of evidence. Computed, the zero value, means that none was left.
const (
	Computed Kind = iota
	Proved        // a certificate shows that it holds for ever
	Searched      // a search found it in a window
	Null          // a search found nothing in a window
	Cited         // it was not computed here
)

func (k Kind) String() string {
	return [...]string{"computed", "proved", "searched", "null", "cited"}[k]
}

// Evidence is what one result rests on.
type Evidence struct {
	Kind Kind
	// Detail is a short phrase for the reader. It is the window of a search
	// ("6,000 columns"), the certificate of a proof ("the state at heap 11
	// repeats that at heap 8"), or the source of a citation.
	Detail string
}
