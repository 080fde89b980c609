package method

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/wtk-project/wtk/sdk"
)

// A page collects Markdown. Breaks and spaces are held back until text follows them.
type page struct {
	text        strings.Builder
	breaks      int    // line ends that are due
	space       bool   // a space is due
	opening     string // marks that are due before the next text, such as "## "
	indent      string // of each line, in lists and quotes
	marked      bool   // a list's mark was the last thing written, so its text needs no break
	inCell      bool
	words       int // pieces of text outside the title
	scriptLines int
}

func (p *page) write(text string) {
	switch {
	case p.text.Len() == 0 || p.marked:
	case p.breaks > 0 && !p.inCell:
		p.text.WriteString(strings.Repeat("\n", p.breaks) + p.indent)
	case p.breaks > 0 || p.space:
		p.text.WriteByte(' ')
	}
	p.text.WriteString(p.opening + text)
	p.breaks, p.space, p.opening, p.marked = 0, false, "", false
}

func (p *page) end(breaks int) { p.breaks = max(p.breaks, breaks) }

func (p *page) children(n *html.Node) {
	for child := range n.ChildNodes() {
		switch child.Type {
		case html.ElementNode:
			p.element(child)
		case html.TextNode:
			p.prose(child.Data)
		default: // comments and the doctype
		}
	}
}

func (p *page) prose(text string) {
	words := sdk.Squeeze(text)
	p.space = p.space || text != strings.TrimLeft(text, " \t\n\u00a0")
	if words != "" {
		p.write(words)
		p.words++
		p.space = text != strings.TrimRight(text, " \t\n\u00a0")
	}
}

// wrap puts marks around an element's text, if it has any.
func (p *page) wrap(n *html.Node, before, after string) (wrote bool) {
	size, due := p.text.Len(), p.opening
	p.opening += before
	p.children(n)
	if p.text.Len() == size {
		p.opening = due
		return false
	}
	p.text.WriteString(after)
	return true
}

func (p *page) block(n *html.Node, breaks int, mark string) {
	p.end(breaks)
	p.wrap(n, mark, "")
	p.end(breaks)
}

func (p *page) element(n *html.Node) {
	switch n.DataAtom {
	case atom.Script, atom.Style:
		p.scriptLines += len(sdk.ExactLines(strings.TrimSpace(verbatim(n))))
	case atom.Title:
		words := p.words
		p.block(n, 1, "")
		p.words = words
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		p.end(2)
		p.block(n, 1, strings.Repeat("#", int(n.Data[1]-'0'))+" ")
	case atom.P:
		p.block(n, 1, "")
	case atom.Blockquote:
		p.nested(n, "> ", "> ")
	case atom.Li:
		p.nested(n, bullet(n), "  ")
	case atom.Pre:
		p.code(n)
	case atom.Code, atom.Kbd, atom.Samp:
		p.inlineCode(n)
	case atom.A:
		p.link(n)
	case atom.Img, atom.Iframe, atom.Video, atom.Audio, atom.Source, atom.Embed:
		p.embedded(n)
	case atom.Input:
		p.input(n)
	case atom.Del, atom.S, atom.Strike:
		p.wrap(n, "~~", "~~")
	case atom.Sup:
		p.wrap(n, "^", "")
	case atom.Sub:
		p.wrap(n, "_", "")
	case atom.Tr:
		p.row(n)
	case atom.Br, atom.Hr:
		p.end(1)
	case atom.Button, atom.Option, atom.Label:
		p.space = true
		p.children(n)
		p.space = true
	case atom.Div, atom.Section, atom.Article, atom.Aside, atom.Nav, atom.Main, atom.Header, atom.Footer, atom.Ul, atom.Ol, atom.Dl, atom.Dt, atom.Dd,
		atom.Table, atom.Caption, atom.Figure, atom.Figcaption, atom.Details, atom.Summary, atom.Form, atom.Fieldset, atom.Address, atom.Noscript, atom.Svg:
		p.block(n, 1, "")
	default:
		p.children(n)
	}
}

// nested writes a list's item or a quote, whose later lines are indented.
func (p *page) nested(n *html.Node, mark, indent string) {
	if n.FirstChild == nil {
		return
	}
	p.end(1)
	p.write(mark)
	outer := p.indent
	p.indent, p.marked = outer+indent, true
	p.children(n)
	p.indent, p.marked = outer, false
	p.end(1)
}

func bullet(item *html.Node) string {
	if item.Parent.DataAtom != atom.Ol {
		return "- "
	}
	// The list's start is moved on, for the next item to count from.
	number, err := strconv.Atoi(attribute(item, "value"))
	if err != nil {
		if number, err = strconv.Atoi(attribute(item.Parent, "start")); err != nil {
			number = 1
		}
	}
	item.Parent.Attr = []html.Attribute{{Key: "start", Val: strconv.Itoa(number + 1)}}
	return strconv.Itoa(number) + ". "
}
