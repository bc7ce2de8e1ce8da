// Package parallel shares independent pieces of work out among the cores.
package parallel

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Each calls work with each number below n, and after each call tells progress
// how many are done. Once ctx ends it starts no more, and returns its error.
func Each(ctx context.Context, n int, work func(i int), progress func(done int)) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	var done atomic.Int64
	for i := 0; i < n && ctx.Err() == nil; i++ {
		group.Go(func() error {
			work(i)
			progress(int(done.Add(1)))
			return nil
		})
	}
	return errors.Join(group.Wait(), ctx.Err())
}
