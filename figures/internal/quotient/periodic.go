package quotient

// Sets of sums that are eventually periodic in the number of each kind of heap.
//
// A set of sums of k kinds is a sequence of sets of sums of k − 1 kinds: its slices
// with 0, 1, 2, … heaps of the last kind. The sequence is kept as far as the end of
// its first period. Equal sets are stored once, so a repeat is seen when it happens,
// and the losing sums of a game can be worked out slice by slice, for all sums at once.

import (
	"slices"

	"saltus/figures/internal/ruleset"
)

// A set is an index among the sets of a [space].
type set int32

// With no kind of heap there is only the empty sum, and so only two sets.
const (
	withoutEmptySum set = iota
	withEmptySum
)

// A word is a sum, as the kind of each of its heaps.
type word []int

// A sequence is the slices of a set. There are millions, so it is small and holds no pointer.
type sequence struct {
	kinds int32
	// first is where its slices begin in the pool. They are followed by its shift by each kind,
	// which is withoutEmptySum until it is known.
	first, length int32
	loop          int32 // the slice that follows the last
	// sameHash is the set before it whose slices have the same hash, or withoutEmptySum.
	sameHash set
}

func (s sequence) after(i int32) int32 {
	if i+1 == s.length {
		return s.loop
	}
	return i + 1
}

// A space holds the sets of sums of one game.
type space struct {
	// options are those of each kind of heap, in words of the kinds before it.
	options [][]word
	meter   *ruleset.Meter
	bytes   int

	sequences []sequence
	pool      []set
	byHash    map[uint32]set
	// empty and origin are, for each number of kinds, no sum and only the empty sum.
	empty, origin []set

	unions           map[[2]int32]set
	answered, solved map[set]set
}

func newSpace(meter *ruleset.Meter) *space {
	return &space{
		meter: meter, sequences: make([]sequence, 2), byHash: map[uint32]set{},
		empty: []set{withoutEmptySum}, origin: []set{withEmptySum},
		unions: map[[2]int32]set{}, answered: map[set]set{}, solved: map[set]set{},
	}
}

// addKind adds a kind of heap. What is known of the earlier kinds stays true.
func (s *space) addKind(options []word) {
	empty, origin := s.empty[len(s.options)], s.origin[len(s.options)]
	s.options = append(s.options, options)
	s.empty = append(s.empty, s.intern([]set{empty}, 0))
	s.origin = append(s.origin, s.intern([]set{origin, empty}, 1))
}

// losing returns the losing sums. The empty sum is won, although it has no move.
func (s *space) losing() set { return s.solve(s.origin[len(s.options)]) }

func (s *space) hold(bytes int) {
	s.bytes += bytes
	s.meter.Hold(bytes)
}

// release gives back s's memory.
func (s *space) release() { s.meter.Release(s.bytes) }

// entryBytes is what one remembered result takes.
const entryBytes = 32

// intern returns the set with these slices, of which those from loop on repeat.
func (s *space) intern(all []set, loop int) set {
	s.meter.Spend(8 + len(all))
	for period := 1; period < len(all)-loop; period++ {
		if (len(all)-loop)%period == 0 && slices.Equal(all[loop+period:], all[loop:len(all)-period]) {
			all = all[:loop+period]
		}
	}
	for loop > 0 && all[loop-1] == all[len(all)-1] {
		all, loop = all[:len(all)-1], loop-1
	}
	hash := uint32(loop)
	for _, slice := range all {
		hash = (hash ^ hash>>15 + uint32(slice)) * 0x9e3779b1
	}
	latest := s.byHash[hash]
	for known := latest; known != withoutEmptySum; known = s.sequences[known].sameHash {
		if x := s.sequences[known]; int(x.loop) == loop && slices.Equal(s.pool[x.first:][:x.length], all) {
			return known
		}
	}
	s.hold(100 + 8*len(all))
	fresh, kinds := set(len(s.sequences)), s.sequences[all[0]].kinds+1
	s.byHash[hash] = fresh
	s.sequences = append(s.sequences, sequence{kinds, int32(len(s.pool)), int32(len(all)), int32(loop), latest})
	s.pool = append(append(s.pool, all...), make([]set, kinds)...)
	return fresh
}

func (s *space) slice(x sequence, i int32) set { return s.pool[x.first+i] }

func (s *space) hasEmptySum(a set) bool {
	for a > withEmptySum {
		a = s.slice(s.sequences[a], 0)
	}
	return a == withEmptySum
}

func (s *space) union(a, b set) set {
	a, b = min(a, b), max(a, b)
	x, y := s.sequences[a], s.sequences[b]
	if a == b || a == s.empty[x.kinds] {
		return b
	}
	s.meter.Spend(3)
	key := [2]int32{int32(a), int32(b)}
	result, known := s.unions[key]
	if known {
		return result
	}
	loop := int(max(x.loop, y.loop))
	all := make([]set, 0, 16)
	var start [2]int32
	for at := [2]int32{}; len(all) <= loop || at != start; at = [2]int32{x.after(at[0]), y.after(at[1])} {
		if len(all) == loop {
			start = at
		}
		s.meter.Spend(1)
		all = append(all, s.union(s.slice(x, at[0]), s.slice(y, at[1])))
	}
	result = s.intern(all, loop)
	s.hold(entryBytes)
	s.unions[key] = result
	return result
}

// shift returns the sums that are in a once a heap of the given kind is added.
func (s *space) shift(a set, kind int) set {
	s.meter.Spend(3)
	x := s.sequences[a]
	place := int(x.first+x.length) + kind
	if known := s.pool[place]; known != withoutEmptySum {
		return known
	}
	all := make([]set, 0, 16)
	for i := range x.length {
		if kind == int(x.kinds)-1 {
			all = append(all, s.slice(x, x.after(i)))
		} else {
			all = append(all, s.shift(s.slice(x, i), kind))
		}
	}
	result := s.intern(all, int(x.loop))
	s.hold(entryBytes)
	s.pool[place] = result
	return result
}

// besideAny returns the sums that are in a once some one of the words is added.
func (s *space) besideAny(a set, words []word) set {
	result := s.empty[s.sequences[a].kinds]
	for _, w := range words {
		shifted := a
		for _, kind := range w {
			shifted = s.shift(shifted, kind)
		}
		result = s.union(result, shifted)
	}
	return result
}

// solve returns the losing sums, given some that are won for an outside reason. A
// sum in one slice is also won if a move in the last kind of heap reaches a losing
// sum of the slice before. So each slice follows from the last, until both repeat.
func (s *space) solve(won set) set {
	x := s.sequences[won]
	if x.kinds == 0 {
		return withEmptySum - won
	}
	s.meter.Spend(3)
	result, known := s.solved[won]
	if known {
		return result
	}
	type state struct {
		at       int32
		byMoving set
	}
	var all []set
	met := map[state]int{}
	for now := (state{0, s.empty[x.kinds-1]}); ; {
		if loop, again := met[now]; again {
			result = s.intern(all, loop)
			break
		}
		if len(all) > 2*MaxOrder {
			ruleset.Fail(errTooLarge)
		}
		met[now] = len(all)
		slice := s.solve(s.union(s.slice(x, now.at), now.byMoving))
		all = append(all, slice)
		byMoving, ok := s.answered[slice]
		if !ok {
			byMoving = s.besideAny(slice, s.options[x.kinds-1])
			s.answered[slice] = byMoving
		}
		now = state{x.after(now.at), byMoving}
	}
	s.hold(2 * entryBytes)
	s.solved[won] = result
	return result
}
