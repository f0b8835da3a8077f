// Package metronome is a workspace with integer time, whose waits lie in a subtree and a prefab below a loop and a Monitoring Selector.
package metronome

// Beats is the count after each tick of 100 ms. The waits are 300 and 250 ms, and the loop takes a tick to come round.
const Beats = "[0 0 0 1 1 1 2 2 2 2 3 3 3 4]"

// Ticks is the length of Beats.
const Ticks = 14
