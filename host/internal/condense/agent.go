package condense

// An Agent is the client whose model reads a result.
type Agent struct {
	Name string // as in `wtk hook NAME`; "" if it is not known
	Limits
}

// Limits says how many bytes of a command's output a client passes on to its model.
type Limits struct {
	Success, Failure int
	// Previewed is set if, past the limit, a success becomes a short preview and a file to read.
	Previewed bool
}

// UsualLimits stands in for a client whose own limits are not known.
var UsualLimits = Limits{Success: 30_000, Failure: 30_000}

// Received is how many bytes of an output of this size reach the model at most.
func (l Limits) Received(size int, failed bool) int {
	if failed {
		return min(size, l.Failure)
	}
	return min(size, l.Success)
}
