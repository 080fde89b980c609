package wtktest

import (
	"encoding/json"
	"fmt"
	"testing"
)

// Records makes up a query's result of n records, as minified JSON, with the
// line that each must have in a table.
func Records(t testing.TB, n int) (document string, rows []string) {
	type owner struct {
		Login string `json:"login"`
		Staff bool   `json:"staff"`
	}
	type record struct {
		ID       int64   `json:"id"`
		Title    string  `json:"title"`
		State    string  `json:"state"`
		Priority int     `json:"priority"`
		Assignee *string `json:"assignee"`
		Author   owner   `json:"author"`
		Comments int     `json:"comment_count"`
		Locked   bool    `json:"is_locked"`
	}
	logins, parts := []string{"ada", "grace", "edsger", "barbara", "ken"}, []string{"login", "search", "export", "billing", "upload", "sync", "cache"}
	var records []record
	for i := range n {
		r := record{
			ID: 1000 + int64(i), Title: "Fix " + parts[i%7] + " timeout", State: []string{"open", "closed", "draft"}[i%3], Priority: i % 4,
			Author: owner{logins[i%5], i%2 == 0}, Comments: i * 7 % 23, Locked: i%11 == 0,
		}
		assignee := "null"
		if i%4 > 0 {
			assignee, r.Assignee = logins[i%3], &logins[i%3]
		}
		if i == n/2 {
			r.ID = 1<<53 + 1 // a float cannot hold it
		}
		records = append(records, r)
		rows = append(rows, fmt.Sprintf("%d,%s,%s,%d,%s,%s,%t,%d,%t", r.ID, r.Title, r.State, r.Priority, assignee, r.Author.Login, r.Author.Staff, r.Comments, r.Locked))
	}
	data, err := json.Marshal(map[string]any{"issues": records, "total": n})
	Check(t, err)
	return string(data), rows
}
