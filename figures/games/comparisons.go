package games

import "math/bits"

const (
	minComparisonSlots = 1 << 8
	maxComparisonSlots = 1 << 24 // 128 MB
)

// comparisons remembers whether g ≤ h, by the games' ids. It is an open hash
// table with one word an entry, a third of what a map takes. At its largest size
// it forgets everything rather than grow, which costs time but never truth.
type comparisons struct {
	slots []uint64 // g<<32 | h<<1 | result; 0 is free, since ids start at 1
	used  int
}

// find returns the slot that holds key, or the free one where it belongs.
func (c *comparisons) find(key uint64) *uint64 {
	mask := uint64(len(c.slots) - 1)
	for i := key * 0x9e3779b97f4a7c15 >> bits.LeadingZeros64(mask); ; i = (i + 1) & mask {
		if slot := &c.slots[i]; *slot == 0 || *slot&^1 == key {
			return slot
		}
	}
}

func (c *comparisons) get(g, h uint32) (result, known bool) {
	if c.used == 0 {
		return false, false
	}
	entry := *c.find(uint64(g)<<32 | uint64(h)<<1)
	return entry&1 == 1, entry != 0
}

func (c *comparisons) put(g, h uint32, result bool) {
	if 2*c.used >= len(c.slots) {
		c.makeRoom()
	}
	entry := uint64(g)<<32 | uint64(h)<<1
	slot := c.find(entry)
	if result {
		entry |= 1
	}
	*slot = entry
	c.used++
}

func (c *comparisons) makeRoom() {
	if len(c.slots) == maxComparisonSlots {
		clear(c.slots)
		c.used = 0
		return
	}
	old := c.slots
	c.slots = make([]uint64, max(2*len(old), minComparisonSlots))
	for _, entry := range old {
		if entry != 0 {
			*c.find(entry &^ 1) = entry
		}
	}
}
