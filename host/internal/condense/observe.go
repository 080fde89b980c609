package condense

// maxObserved is the most bytes of a selector's input that are kept.
const maxObserved = 16 << 20

// WantsInput reports whether Observe should be given what the command reads. It may be
// true only for a selector that reads its input to the end, such as tail.
func (j *Job) WantsInput() bool { return false }

// Observe takes the next bytes of the command's standard input. Past maxObserved they are only counted.
func (j *Job) Observe(input []byte) {
	kept := min(len(input), maxObserved-len(j.observed))
	j.observed, j.unobserved = append(j.observed, input[:kept]...), j.unobserved+len(input)-kept
}
