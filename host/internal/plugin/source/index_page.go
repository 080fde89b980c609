package source

import (
	"bytes"
	_ "embed"
	"fmt"
	"html"
	"net/url"
	"os"
	"slices"
	"strings"

	"aead.dev/minisign"

	"github.com/wtk-project/wtk/internal/atomicfile"
)

const (
	pageFile  = "index.html"
	pageStart = "<!doctype html>\n<!-- Written by `wtk plugin index`, which replaces it. -->\n"
)

//go:embed index_page.css
var pageStyle string

// A page is HTML in the making.
type page struct{ bytes.Buffer }

// add appends markup, with each %s replaced by an escaped text.
func (p *page) add(markup string, texts ...string) {
	escaped := make([]any, len(texts))
	for i, text := range texts {
		escaped[i] = html.EscapeString(text)
	}
	fmt.Fprintf(p, markup+"\n", escaped...)
}

func (x *Index) hasGeneratedPage() bool {
	text, _ := os.ReadFile(x.Locate(pageFile))
	return bytes.HasPrefix(text, []byte(pageStart))
}

// writePage writes a web page of each plugin's commands, versions and an example.
func (x *Index) writePage(key *minisign.PrivateKey) error {
	var p page
	p.WriteString(pageStart)
	p.add(`<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">`)
	p.add(`<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`)
	p.WriteString("<title>wtk plugins</title>\n<style>\n" + pageStyle + "</style>\n<h1>wtk plugins</h1>\n")
	install := "wtk plugin install NAME --index ADDRESS"
	if key != nil {
		install += fmt.Sprint(" --key ", key.Public())
	}
	p.add("<p>To install one, give the address of this page's folder:</p>\n<pre>%s</pre>\n<p><nav>", install)
	var names []string
	for _, e := range x.Plugins {
		names = append(names, e.Name)
	}
	names = slices.Compact(names)
	for _, name := range names {
		p.add(`<a href="#%s">%[1]s</a>`, name)
	}
	p.add("</nav>")
	for _, name := range names {
		if err := x.addSection(&p, x.versionsOf(name)); err != nil {
			return fmt.Errorf("the page of %s: %w", name, err)
		}
	}
	return atomicfile.Write(x.Locate(pageFile), p.Bytes(), 0o644)
}

// addSection describes a plugin by its newest version that is not withdrawn.
func (x *Index) addSection(p *page, versions []IndexEntry) error {
	shown := versions[max(slices.IndexFunc(versions, func(e IndexEntry) bool { return e.Withdrawn == "" }), 0)]
	files, _, err := x.readArchive(shown.File)
	if err != nil {
		return err
	}
	commands, err := files.commands()
	if err != nil {
		return err
	}
	p.add(`<section id="%s"><h2>%[1]s</h2>`+"\n<p>%s</p>\n<dl>", shown.Name, shown.Description)
	if len(commands) > 0 {
		p.add("<dt>Commands<dd>")
	}
	for _, command := range commands {
		p.add("<code>%s</code>", command)
	}
	p.add("<dt>Versions<dd>")
	for _, e := range versions {
		if e.Withdrawn != "" {
			p.add("<div><del>%s</del> is withdrawn: %s</div>", e.Version, e.Withdrawn)
		} else {
			p.add(`<div><a href="./%s">%s</a></div>`, (&url.URL{Path: e.File}).EscapedPath(), e.Version)
		}
	}
	p.add("<dt>Licence<dd>%s\n</dl>", shown.License)
	if e, ok := files.example(); ok {
		p.add("<p>Example: <code>%s</code></p>\n"+`<div class="example">`, e.title)
		for _, side := range [][2]string{{"Before", e.before}, {"After", e.after}} {
			p.add("<figure><figcaption>%s: %s bytes</figcaption><pre>\n%s</pre></figure>",
				side[0], fmt.Sprint(len(side[1])), strings.ToValidUTF8(side[1], "\ufffd"))
		}
		p.add("</div>")
	}
	p.add("</section>")
	return nil
}
