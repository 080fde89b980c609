package condense

// estimateTokens approximates what a byte-pair tokenizer makes of text, and
// stops counting at enough. Bytes alone mislead: padding is nearly free, while
// the hash in a marker is not.
func estimateTokens(text []byte, enough int) int {
	tokens := 0
	for i := 0; i < len(text) && tokens < enough; {
		start, class := i, classify(text[i])
		for i < len(text) && classify(text[i]) == class {
			i++
		}
		run := text[start:i]
		switch class {
		case letter:
			tokens += (len(run) + 8) / 9
		case digit:
			tokens += (len(run) + 2) / 3
		case wide:
			tokens += (changes(run, 3) + 2) / 3
		case space:
			// One space joins the word or sign after it, but not a number.
			if len(run) > 1 {
				tokens++
			}
			if i < len(text) && classify(text[i]) == digit {
				tokens++
			}
		case lineEnd:
			if start == 0 || classify(text[start-1]) != sign { // it joins a sign before it
				tokens++
			}
		case sign:
			joinsWord := len(run) == 1 && i < len(text) && classify(text[i]) == letter && start > 0 && text[start-1] != ' '
			if !joinsWord {
				tokens += (changes(run, 1)+1)/2 + len(run)/32
			}
		}
	}
	return tokens
}

type byteClass int

const (
	letter byteClass = iota
	digit
	space
	lineEnd
	sign
	wide // a part of a character beyond ASCII
)

func classify(c byte) byteClass {
	switch {
	case c|0x20 >= 'a' && c|0x20 <= 'z':
		return letter
	case c >= '0' && c <= '9':
		return digit
	case c == ' ' || c == '\t':
		return space
	case c == '\n' || c == '\r':
		return lineEnd
	case c >= 0x80:
		return wide
	}
	return sign
}

// changes counts the bytes that differ from the one a period before: a ruler
// of one repeated character costs little more than that character.
func changes(run []byte, period int) int {
	n := 0
	for i := range run {
		if i < period || run[i] != run[i-period] {
			n++
		}
	}
	return n
}
