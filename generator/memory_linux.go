package generator

// glibc reserves 64 MB of address space for each thread, although Go hardly
// calls malloc. Under ulimit -v that would leave too little for a runaway page
// to reach its own limit and be refused. Without cgo there is no glibc, and this
// file is left out.

/*
#include <malloc.h>

__attribute__((constructor)) static void one_arena(void) {
#ifdef M_ARENA_MAX
	mallopt(M_ARENA_MAX, 1);
#endif
}
*/
import "C"
