package registry

import "slices"

// FilteredCommands lists the command patterns that lead to a filter, each once, in the manifest's order.
func (m *Manifest) FilteredCommands() []string {
	var commands []string
	for _, match := range m.Matches {
		for _, command := range match.Commands {
			if (match.Filter != "" || match.Detect) && !slices.Contains(commands, command) {
				commands = append(commands, command)
			}
		}
	}
	return commands
}
