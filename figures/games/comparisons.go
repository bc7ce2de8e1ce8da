package games

// The result of a comparison is kept with the younger of the two games. A long
// computation mostly compares what it has just made, so it finds these small
// tables in the processor's cache, where one large table would not be.

const (
	minComparisonSlots = 8
	// maxComparisonSlots bounds the tables of a store together, at 128 MB. Past it
	// they are all forgotten, which costs time but never truth.
	maxComparisonSlots = 1 << 25
)

// comparisons is an open hash table. An entry is a question with the answer in
// its lowest bit, and 0 is a free slot.
type comparisons struct {
	slots []uint32
	used  int32
}

// question returns the table and the key for "is g ≤ h?".
func question(g, h Game) (*comparisons, uint32) {
	if g.id > h.id {
		return &g.compared, h.id << 2
	}
	return &h.compared, g.id<<2 | 2
}

// find returns the slot that holds key, or the free one where it belongs.
func (c *comparisons) find(key uint32) *uint32 {
	mask := uint64(len(c.slots) - 1)
	for i := uint64(key) * 0x9e3779b97f4a7c15 >> 36; ; i++ {
		if slot := &c.slots[i&mask]; *slot == 0 || *slot&^1 == key {
			return slot
		}
	}
}

// recall returns whether g ≤ h, if that is known.
func recall(g, h Game) (result, known bool) {
	c, key := question(g, h)
	if c.used == 0 {
		return false, false
	}
	entry := *c.find(key)
	return entry&1 == 1, entry != 0
}

func (s *Store) remember(g, h Game, result bool) {
	if s.comparisonSlots > maxComparisonSlots {
		s.forgetComparisons()
	}
	c, entry := question(g, h)
	if old := c.slots; 4*int(c.used) >= 3*len(old) {
		c.slots = make([]uint32, max(2*len(old), minComparisonSlots))
		s.comparisonSlots += len(c.slots) - len(old)
		for _, kept := range old {
			if kept != 0 {
				*c.find(kept &^ 1) = kept
			}
		}
	}
	slot := c.find(entry)
	if result {
		entry |= 1
	}
	*slot = entry
	c.used++
}

func (s *Store) forgetComparisons() {
	for _, p := range s.positions {
		for ; p != nil; p = p.next {
			p.compared = comparisons{}
		}
	}
	s.comparisonSlots = 0
}
