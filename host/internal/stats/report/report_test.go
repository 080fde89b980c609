package report

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/wtk-project/wtk/internal/wtktest"
)

// pageOf puts text in every place of a page that takes one.
func pageOf(text string) Page {
	row := Row{Cells: []Cell{Text(text), Count(-1200)}, Bar: -1200, Warning: text}
	table := Section{Title: text, Columns: []string{text, "n"}, Rows: []Row{row}, Note: text}
	series := table
	series.Series = true
	return Page{
		Title: text, Subtitle: text, Figures: []Figure{{text, Text(text), text}}, Notes: []string{text, " " + text},
		Sections: []Section{table, series, {Title: text, Empty: text}},
	}
}

func TestTextStaysText(t *testing.T) {
	page := pageOf("=a\x1b[2J\u009b\u202e\r\n<script>\"'%s")
	var terminal, html, csv strings.Builder
	wtktest.Check(t, Terminal{Width: 80}.Write(&terminal, page))
	wtktest.Check(t, HTML(&html, page))
	wtktest.Check(t, CSV(&csv, page.Sections[:1]))
	if strings.ContainsAny(terminal.String(), "\x1b\u009b\u202e\r") {
		t.Errorf("terminal: %q", terminal.String())
	}
	if got := html.String(); strings.Contains(got, "<script") || strings.Contains(got, `"'%`) || strings.Contains(got, "%!") || !strings.Contains(got, "&lt;script&gt;") {
		t.Errorf("html: %s", got)
	}
	if !strings.HasSuffix(csv.String(), "\n\"'=a�[2J����<script>\"\"'%s\",-1200\n") {
		t.Errorf("csv: %q", csv.String())
	}
}

func TestFormulasAreDisarmed(t *testing.T) {
	for text, want := range map[string]string{"+1": "'+1", "-x": "'-x", "@a": "'@a", " =a": "' =a", "a=b": "a=b", "": ""} {
		if got := Text(text).field(); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestTerminalLayout(t *testing.T) {
	s := Section{Title: "Table", Columns: []string{"Name", "Saved"}}
	s.Add(12_345, Text("large"), Tokens(12_345))
	s.Add(-6000, Text("é"), Tokens(-6000))
	page := Page{Title: "Title", Figures: []Figure{{"Net", Tokens(999_999), "detail"}}, Sections: []Section{s, {Title: "Empty"}}}
	var plain, coloured strings.Builder
	wtktest.Check(t, Terminal{Width: 28}.Write(&plain, page))
	wtktest.Result{Output: plain.String()}.Is(t, 0, `Title

  Net  1.00M  detail

Table
  Name    Saved
  large   12.3K  ██████████
  é      -6,000  ░░░░░
`)
	wtktest.Check(t, Terminal{Colour: true, Width: 28}.Write(&coloured, page))
	wtktest.Result{Output: coloured.String()}.Want(t, 0, "\x1b[1;32m1.00M\x1b[0m", "\x1b[31m░")
}

func TestAFileGetsNoColourAndPlainProgress(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "out"))
	wtktest.Check(t, err)
	defer func() { _ = file.Close() }()
	progress := NewProgress(file, "Reading")
	progress.Update(1, 4e6)
	progress.last = time.Time{}
	progress.Update(1e6, 4e6)
	progress.Clear()
	if got, _ := os.ReadFile(file.Name()); TerminalOf(file).Colour || string(got) != "Reading: 25% of 4.0 MB\n" {
		t.Errorf("got %q", got)
	}
}
