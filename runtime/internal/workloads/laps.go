package workloads

import "time"

// Laps holds the fastest time of each part of a job that is done again and again. Other work on
// the machine only ever adds time, and it spares a short part far more often than the whole job.
type Laps []time.Duration

// Run does the job once more, as count calls of lap.
func (l *Laps) Run(count int, lap func() error) error {
	for i := range count {
		start := time.Now()
		err := lap()
		took := time.Since(start)
		if err != nil {
			return err
		}
		if i == len(*l) {
			*l = append(*l, took)
		}
		(*l)[i] = min((*l)[i], took)
	}
	return nil
}

// Per returns the nanoseconds for each of the items that the job works on.
func (l Laps) Per(items int) float64 {
	var total time.Duration
	for _, lap := range l {
		total += lap
	}
	return float64(total) / float64(items)
}
