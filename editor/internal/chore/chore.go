// Package chore does long work on a workspace a slice at a time. A workspace belongs
// to the interface's goroutine, which draws and takes input between the slices.
package chore

import "time"

const (
	slice = 8 * time.Millisecond
	pause = time.Millisecond
)

// A Scheduler calls do later, on the goroutine that asked. Under a nil one, a chore is done at once.
type Scheduler func(delay time.Duration, do func())

// A Chore is a number of steps. A nil one is over.
type Chore struct {
	later       Scheduler
	next, count int
	step        func(i int)
	done        func()
	over        bool
}

// Start does the first slice of count steps, which may be all of them. After the last it calls done.
func (s Scheduler) Start(count int, step func(i int), done func()) *Chore {
	c := &Chore{later: s, count: count, step: step, done: done}
	c.work()
	return c
}

func (c *Chore) work() {
	for start := time.Now(); !c.over && c.next < c.count; {
		c.next++
		c.step(c.next - 1)
		if c.later != nil && c.next < c.count && time.Since(start) > slice {
			c.later(pause, c.work)
			return
		}
	}
	if !c.over {
		c.over = true
		c.done()
	}
}

// Running reports whether steps are left.
func (c *Chore) Running() bool { return c != nil && !c.over }

// Stop drops the steps that are left.
func (c *Chore) Stop() {
	if c != nil {
		c.over = true
	}
}

// Finish does the steps that are left, at once.
func (c *Chore) Finish() {
	if c != nil {
		c.later = nil
		c.work()
	}
}
