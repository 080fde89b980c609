// Command empty does nothing. Its wall time is the benchmark's unit.
package main

func main() {}
