// Package bench compares edgewise with the conventional C backtracker in baseline.
// Run it with "make compare".
package bench
