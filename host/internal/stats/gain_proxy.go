package stats

import "github.com/wtk-project/wtk/host/internal/stats/report"

// ProxyReport gives the proxy's part of the report, as data and as a page.
func (r *Gain) ProxyReport(program string) (any, report.Page) {
	page := report.Page{Title: "Requests through the proxy", Subtitle: "all projects"}
	page.Sections = []report.Section{r.proxyTable()}
	switch {
	case !r.tracking.Enabled:
		page.Notes = r.notes(program)
	case len(r.Proxy) == 0:
		page.Notes = []string{"No requests are recorded yet. `" + program + " claude` starts Claude Code through the proxy."}
	}
	return struct {
		Schema int     `json:"schema"`
		Proxy  []Model `json:"proxy"`
	}{gainSchema, append([]Model{}, r.Proxy...)}, page
}
