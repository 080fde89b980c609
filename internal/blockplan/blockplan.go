// Package blockplan is what the host and the plugin with the "blocks" capability
// say to each other: the commands that may have printed a result, and the blocks
// that it is made of. docs/blocks.md gives the protocol.
//
// It is compiled into a filter, so it avoids fmt and reflect.
package blockplan

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// Capability is what a manifest declares to split results.
const Capability = "blocks"

// The filter names of the capability's requests.
const (
	AskSplit    = "blocks-split"
	AskLayout   = "layout"
	AskFailures = "blocks-failures"
)

// MaxCommands is the most commands of one line that are told apart.
const MaxCommands = 64

// MaxEagerLayout is the size, in bytes, up to which an Output block comes with its
// layout. For a larger one the host asks, once it knows that no filter applies.
const MaxEagerLayout = 256 << 10

// A Trait is something that the host knows of a command.
type Trait string

// The traits.
const (
	Optional   Trait = "optional"    // it may not have run, though a later one did
	StderrOnly Trait = "stderr-only" // its standard output went elsewhere
	Verbatim   Trait = "verbatim"    // its output must stay as it is
	ReadOnly   Trait = "read-only"   // a manifest says that it only reads
	Selected   Trait = "selected"    // a manifest says that each later stage only picks lines
)

// A Command is a pipeline whose output the model reads.
type Command struct {
	Stages [][]string // the words of each stage, the first without launchers
	Input  string     // its here-document
	// Loop is the same number, over 0, for neighbours whose outputs can come in any order and any number of times.
	Loop   int
	Traits []Trait
}

// Is reports whether the command has the trait.
func (c Command) Is(trait Trait) bool { return slices.Contains(c.Traits, trait) }

// Options writes commands as the options of a request.
func Options(commands []Command) map[string]string {
	options := map[string]string{}
	for i, command := range commands {
		key, traits := "command."+strconv.Itoa(i), strconv.Itoa(command.Loop)
		for _, trait := range command.Traits {
			traits += " " + string(trait)
		}
		options[key] = traits
		for n, stage := range command.Stages {
			options[key+"."+strconv.Itoa(n)] = strings.Join(stage, "\x00")
		}
		if command.Input != "" {
			options[key+".input"] = command.Input
		}
	}
	return options
}

// Commands is the inverse of Options.
func Commands(options map[string]string) (commands []Command) {
	for {
		key := "command." + strconv.Itoa(len(commands))
		words := strings.Fields(options[key])
		if len(words) == 0 {
			return commands
		}
		command := Command{Input: options[key+".input"]}
		command.Loop, _ = strconv.Atoi(words[0])
		for _, word := range words[1:] {
			command.Traits = append(command.Traits, Trait(word))
		}
		for {
			stage, ok := options[key+"."+strconv.Itoa(len(command.Stages))]
			if !ok {
				break
			}
			command.Stages = append(command.Stages, strings.Split(stage, "\x00"))
		}
		commands = append(commands, command)
	}
}

// A Kind says what a block holds.
type Kind string

// The kinds of block.
const (
	Source   Kind = "source"   // text that may be a file's
	Numbered Kind = "numbered" // a file's text with line numbers
	Diff     Kind = "diff"
	History  Kind = "history" // commits
	Hits     Kind = "hits"
	Paths    Kind = "paths"
	Picked   Kind = "picked" // lines that a later stage chose or reworked
	Data     Kind = "data"   // a machine format that was asked for
	Output   Kind = "output" // what any other program printed
	Task     Kind = "task"   // one task's share of the Output block before it
	Other    Kind = "other"  // an echo, a message or a client's notice
)

// A Block is some whole lines of a result.
type Block struct {
	Kind Kind
	Size int // of its bytes in the result; 0 for a Task
	// Commands has a bit for each command that may have printed it.
	Commands uint64
	// Filter is set if those commands' own filter, or one whose signature appears, may apply.
	Filter bool
	// Partial is set if the block may be only a part of its command's output.
	Partial bool
	// Referable is set if a reference may stand for lines that the model has already.
	Referable bool

	// Text is its shorter form if Changed is set. For a Task it is the task's lines without their prefix.
	Text    string
	Changed bool
	Hidden  int    // how many lines Text leaves out
	Cut     string // what those lines were
	// Heading is a Task's prefix. It is empty for lines that had none.
	Heading string
	// Numbers lists the ranges of its lines' numbers in their file, such as "20-45,80-99", where they are known.
	// "0-0" stands for a line that has none.
	Numbers string
	// Dependent lists the first bytes of the lines that make sense only under the nearest other line above.
	Dependent string
}

const flagLetters = "fprc"

func (b *Block) flags() []*bool { return []*bool{&b.Filter, &b.Partial, &b.Referable, &b.Changed} }
func (b *Block) texts() []*string {
	return []*string{&b.Cut, &b.Heading, &b.Numbers, &b.Dependent, &b.Text}
}

// Header is the line that starts a block in a reply. Its texts follow in the order of Texts.
func (b Block) Header() string {
	flags := "-"
	for i, set := range b.flags() {
		if *set {
			flags += flagLetters[i : i+1]
		}
	}
	fields := []string{string(b.Kind), flags, strconv.FormatUint(b.Commands, 10), strconv.Itoa(b.Size), strconv.Itoa(b.Hidden)}
	for _, text := range b.Texts() {
		fields = append(fields, strconv.Itoa(len(text)))
	}
	return strings.Join(fields, " ") + "\n"
}

// Texts lists the block's strings.
func (b Block) Texts() (texts []string) {
	for _, text := range b.texts() {
		texts = append(texts, *text)
	}
	return texts
}

// ErrMalformed is the error of Parse.
var ErrMalformed = errors.New("the blocks are malformed, or do not add up to the result")

// Parse reads the blocks of a result of size bytes.
func Parse(reply string, size int) (blocks []Block, err error) {
	for reply != "" {
		var header string
		header, reply, _ = strings.Cut(reply, "\n")
		var b Block
		fields, texts := strings.Fields(header), b.texts()
		if len(fields) != 5+len(texts) {
			return nil, ErrMalformed
		}
		number := func(field string, limit int) int {
			n, bad := strconv.Atoi(field)
			if bad != nil || n < 0 || n > limit {
				n, err = 0, ErrMalformed
			}
			return n
		}
		b.Kind, b.Size = Kind(fields[0]), number(fields[3], size)
		b.Hidden, size = number(fields[4], b.Size), size-b.Size
		b.Commands, _ = strconv.ParseUint(fields[2], 10, 64)
		for i, set := range b.flags() {
			*set = strings.Contains(fields[1], flagLetters[i:i+1])
		}
		for i, text := range texts {
			n := number(fields[5+i], len(reply))
			*text, reply = reply[:n], reply[n:]
		}
		blocks = append(blocks, b)
	}
	if err != nil || size != 0 {
		return nil, ErrMalformed
	}
	return blocks, nil
}
