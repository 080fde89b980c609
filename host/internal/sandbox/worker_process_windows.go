package sandbox

// closeInheritedFiles has nothing to do: a child gets only the handles it is given.
func closeInheritedFiles() {}

func forbidden(error) bool { return false }
