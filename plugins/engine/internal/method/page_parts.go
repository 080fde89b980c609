package method

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

func attribute(n *html.Node, key string) string {
	value, _ := lookUp(n, key)
	return value
}

func lookUp(n *html.Node, key string) (string, bool) {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val, true
		}
	}
	return "", false
}

// verbatim gives an element's text with its white space. Highlighters often
// make each line of code an element.
func verbatim(n *html.Node) string {
	var text strings.Builder
	var walk func(*html.Node)
	walk = func(n *html.Node) {
		for child := range n.ChildNodes() {
			if child.Type == html.TextNode {
				text.WriteString(child.Data)
			}
			isLine := child.DataAtom == atom.Div || child.DataAtom == atom.P
			if isLine && text.Len() > 0 && !strings.HasSuffix(text.String(), "\n") {
				text.WriteByte('\n')
			}
			if walk(child); child.DataAtom == atom.Br {
				text.WriteByte('\n')
			}
		}
	}
	walk(n)
	return text.String()
}

// fenceFor gives a run of at least size backticks that code does not hold.
func fenceFor(code string, size int) string {
	run := 0
	for i := range len(code) {
		if run++; code[i] != '`' {
			run = 0
		}
		size = max(size, run+1)
	}
	return strings.Repeat("`", size)
}

// code writes a block as it is, with no indentation added.
func (p *page) code(n *html.Node) {
	code := strings.TrimSuffix(verbatim(n), "\n")
	fence := fenceFor(code, 3)
	if p.text.Len() > 0 {
		p.text.WriteByte('\n')
	}
	p.text.WriteString(fence + "\n" + code + "\n" + fence)
	p.breaks, p.space, p.marked = 1, false, false
	p.words++
	p.linksIn(n)
}

func (p *page) inlineCode(n *html.Node) {
	code := verbatim(n)
	if strings.Contains(strings.TrimSpace(code), "\n") {
		p.code(n)
		return
	}
	if code != "" {
		fence := fenceFor(code, 1)
		if len(fence) > 1 {
			code = " " + code + " "
		}
		p.write(fence + code + fence)
		p.words++
	}
	p.linksIn(n)
}

// linksIn lists after code the links that stood inside it.
func (p *page) linksIn(code *html.Node) {
	for n := range code.Descendants() {
		if target := address(n, "href"); n.DataAtom == atom.A && target != "" && target[0] != '#' {
			p.space = true
			p.write("[" + verbatim(n) + "](" + target + ")")
		}
	}
}

// address gives a link's target, unless it is a script or the data itself.
func address(n *html.Node, key string) string {
	target := strings.TrimSpace(attribute(n, key))
	if scheme, _, _ := strings.Cut(target, ":"); strings.EqualFold(scheme, "javascript") || strings.EqualFold(scheme, "data") {
		return ""
	}
	return target
}

func (p *page) link(n *html.Node) {
	target := address(n, "href")
	if target == "" || target == "#" {
		p.children(n)
	} else if !p.wrap(n, "[", "]("+target+")") && target[0] != '#' {
		p.write("[" + attribute(n, "aria-label") + "](" + target + ")")
	}
}

func (p *page) embedded(n *html.Node) {
	if label, source := attribute(n, "alt"), address(n, "src"); source != "" {
		p.write("![" + label + "](" + source + ")")
	} else {
		p.prose(label)
	}
	p.children(n)
}

func (p *page) input(n *html.Node) {
	shown := attribute(n, "value")
	switch strings.ToLower(attribute(n, "type")) {
	case "hidden":
		return
	case "checkbox", "radio":
		if shown = " "; has(n, "checked") {
			shown = "x"
		}
	}
	if shown != "" {
		p.write("[" + shown + "]")
	}
}

func has(n *html.Node, key string) bool {
	_, ok := lookUp(n, key)
	return ok
}

// row writes a line of a table. A cell that spans columns is followed by empty ones.
func (p *page) row(n *html.Node) {
	const widestSpan = 64
	p.end(1)
	p.write("|")
	outer := p.inCell
	p.inCell = true
	for cell := range n.ChildNodes() {
		if cell.DataAtom == atom.Td || cell.DataAtom == atom.Th {
			p.space = true
			p.children(cell)
			if rows, _ := strconv.Atoi(attribute(cell, "rowspan")); rows > 1 {
				p.prose(" (spans " + strconv.Itoa(rows) + " rows)")
			}
			span, _ := strconv.Atoi(attribute(cell, "colspan"))
			p.space = true
			p.write(strings.Repeat("|", min(max(span, 1), widestSpan)))
		}
	}
	p.inCell = outer
	p.end(1)
}
