package play

// Games with counters, which keep their places while others are taken from around them.

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"saltus/figures/internal/diagram"
	"saltus/figures/internal/ruleset"
)

// Counters has a letter for the place of each counter.
type Counters string

const (
	taken  = '.'
	joined = 'o' // to the counter before it
	first  = '(' // of its heap
)

// HeapMoves gives each list of heaps that side may leave of one heap.
type HeapMoves func(heap int, side ruleset.Side) iter.Seq[[]int]

// Heaps is the stage of some heaps, each on a line of its own if they are few.
type Heaps struct {
	*diagram.Stage
	Start Counters
	// breaks says that a heap is a row, which may be broken. Otherwise it is taken from its end.
	breaks bool
	// heapOf and numberOf give each place's heap, and its number in that, from 1.
	heapOf, numberOf []int
}

// NewHeaps returns the stage of heaps of the given sizes.
func NewHeaps(sizes []int, breaks bool) (*Heaps, error) {
	h := &Heaps{Stage: new(diagram.Stage), breaks: breaks}
	total, across := 0, 10
	for _, size := range sizes {
		total += min(size, MaxPlaces+1)
	}
	if err := CheckPlaces(total, "counters"); err != nil {
		return nil, err
	} else if total == 0 {
		return nil, errors.New("there is no counter to draw")
	}
	// A row that turns a corner is harder to read than one of small counters.
	if breaks || slices.Max(sizes) <= 12 {
		across = 15
	}
	across = max(across, int(math.Sqrt(float64(total))))
	line := 0.0
	for heap, size := range sizes {
		for n := range size {
			name := "counter " + strconv.Itoa(n+1)
			if len(sizes) > 1 {
				name += " of heap " + strconv.Itoa(heap+1)
			}
			h.AddSquare(name, line+float64(n/across), float64(n%across), diagram.Counter)
			h.heapOf, h.numberOf = append(h.heapOf, heap+1), append(h.numberOf, n+1)
		}
		if size > 0 {
			h.Start += Counters(string(first) + strings.Repeat(string(joined), size-1))
			line += float64((size+across-1)/across) + 0.25
		}
	}
	h.Alt = "Counters, in heaps of " + listed(sizes) + "."
	if len(sizes) == 1 {
		h.Alt = "Counters, in one heap of " + listed(sizes) + "."
	}
	return h, nil
}

// How tells the reader how to move.
func (h *Heaps) How() string {
	if h.breaks {
		return "Touch both ends of what you take, or one counter twice."
	}
	return "Touch a counter to take it and those after it."
}

func listed(sizes []int) string {
	texts := make([]string, len(sizes))
	for i, size := range sizes {
		texts[i] = strconv.Itoa(size)
	}
	return english.WordSeries(texts, "and")
}

// heaps yields the place at which each heap begins, and its size.
func (c Counters) heaps(yield func(at, size int) bool) {
	for at := range len(c) {
		if c[at] == first && !yield(at, len(c)-at-len(strings.TrimLeft(string(c[at+1:]), string(joined)))) {
			return
		}
	}
}

// Sizes returns those of the heaps, in order.
func (c Counters) Sizes() (sizes []int) {
	for _, size := range c.heaps {
		sizes = append(sizes, size)
	}
	return sizes
}

// Options returns what side can leave of c. A row may be taken from at either end, or broken at either side.
func (h *Heaps) Options(c Counters, moves HeapMoves, side ruleset.Side, meter *ruleset.Meter) (options []Counters) {
	seen := map[Counters]bool{}
	for at, size := range c.heaps {
		for parts := range moves(size, side) {
			var rows []string
			rest := size
			for _, part := range parts {
				rows, rest = append(rows, string(first)+strings.Repeat(string(joined), part-1)), rest-part
			}
			for _, row := range h.arrangements(rows, strings.Repeat(string(taken), rest)) {
				meter.Spend(10 + len(c)/2)
				if option := c[:at] + Counters(row) + c[at+size:]; !seen[option] {
					seen[option], options = true, append(options, option)
				}
			}
		}
	}
	return options
}

func (h *Heaps) arrangements(rows []string, gap string) []string {
	switch {
	case len(rows) == 0:
		return []string{gap}
	case len(rows) == 1 && !h.breaks:
		return []string{rows[0] + gap}
	case len(rows) == 1:
		return []string{rows[0] + gap, gap + rows[0]}
	}
	rest := strings.Join(rows[1:], "")
	return []string{rows[0] + gap + rest, rest + gap + rows[0]}
}

// Move describes the way from one position to another. Counters are touched at both ends of those that
// are taken from a row, and then where it is parted. Of any other heap, the lowest one taken is touched.
func (h *Heaps) Move(from, to Counters) (move Move) {
	var gone, parted []int
	for _, i := range differences(string(from), string(to)) {
		if to[i] == taken {
			gone, move.Changes = append(gone, i), append(move.Changes, Change{i, diagram.NoCounter})
		} else if to[i-1] != taken {
			parted, move.Changes = append(parted, i), append(move.Changes, Change{i, diagram.PartedCounter})
		}
	}
	var says []string
	if gone != nil {
		low, high := gone[0], gone[len(gone)-1]
		says, move.Touches = append(says, h.taking(low, high)), eitherWay(low, high)
		if !h.breaks {
			move.Touches = [][]int{{low}}
		}
	} else {
		move.Touches = [][]int{nil}
	}
	for _, i := range parted {
		says = append(says, "part the row before "+h.Places[i].Name)
		for n := range move.Touches {
			move.Touches[n] = append(move.Touches[n], i)
		}
	}
	move.Says = strings.Join(says, ", and ")
	return move
}

func (h *Heaps) taking(low, high int) string {
	count, where := high-low+1, ""
	if h.heapOf[0] != h.heapOf[len(h.heapOf)-1] {
		where = " from heap " + strconv.Itoa(h.heapOf[low])
	}
	switch {
	case !h.breaks:
		return fmt.Sprintf("take %d%s, leaving %d", count, where, h.numberOf[low]-1)
	case count == 1:
		return fmt.Sprintf("take counter %d%s", h.numberOf[low], where)
	case count == 2:
		return fmt.Sprintf("take counters %d and %d%s", h.numberOf[low], h.numberOf[high], where)
	}
	return fmt.Sprintf("take counters %d to %d%s", h.numberOf[low], h.numberOf[high], where)
}

// Queen describes a move on a [diagram.QueenStage] whose top row is b.
func Queen(from, to [2]int, b int) Move {
	left, reached := from[0]*(b+1)+from[1], to[0]*(b+1)+to[1]
	return Move{
		Says:    fmt.Sprintf("go to (%d, %d)", to[0], to[1]),
		Touches: [][]int{{reached}},
		Changes: []Change{{left, diagram.QueensTrack}, {reached, diagram.Queen}},
	}
}

// MaxPile is the largest heap that is drawn as one line of counters.
const MaxPile = 20

// Piles is the stage of a fixed number of heaps, of which a move may change several, or add to one.
type Piles struct {
	*diagram.Stage
	places map[[2]int]int
}

// NewPiles returns the stage of heaps of the given sizes.
func NewPiles(sizes []int) *Piles {
	p := &Piles{&diagram.Stage{Alt: "Counters, in heaps of " + listed(sizes) + "."}, map[[2]int]int{}}
	for heap, size := range sizes {
		p.place(heap, 0) // so that an empty heap is seen
		for n := range size {
			p.Places[p.place(heap, n)].Look = diagram.Counter
		}
	}
	return p
}

func (p *Piles) place(heap, n int) int {
	place, known := p.places[[2]int{heap, n}]
	if !known {
		if err := CheckPlaces(len(p.Places)+1, "counters"); err != nil {
			ruleset.Fail(err)
		}
		name := fmt.Sprintf("counter %d of heap %d", n+1, heap+1)
		place = p.AddSquare(name, 1.25*float64(heap), float64(n), diagram.NoCounter)
		p.places[[2]int{heap, n}] = place
	}
	return place
}

// Moves describes the way to each option. Each heap that changes is touched where the change reaches.
func (p *Piles) Moves(from []int, options [][]int) []Move {
	moves, most := make([]Move, len(options)), 0
	for i, to := range options {
		touched := []int{}
		for heap := range from {
			for n := to[heap]; n < from[heap]; n++ {
				moves[i].Changes = append(moves[i].Changes, Change{p.place(heap, n), diagram.NoCounter})
			}
			for n := from[heap]; n < to[heap]; n++ {
				moves[i].Changes = append(moves[i].Changes, Change{p.place(heap, n), diagram.Counter})
			}
			if to[heap] < from[heap] {
				touched = append(touched, p.place(heap, to[heap]))
			} else if to[heap] > from[heap] {
				touched = append(touched, p.place(heap, to[heap]-1))
			}
		}
		moves[i].Says, moves[i].Touches, most = "leave "+listed(to), [][]int{touched}, max(most, len(touched))
	}
	for i, move := range moves {
		if touched := move.Touches[0]; most > 1 && (len(touched) == 1 || len(touched) == 2) {
			moves[i].Touches = eitherWay(touched[0], touched[len(touched)-1])
		}
	}
	return moves
}
