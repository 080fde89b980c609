package history

import (
	"time"

	"github.com/wtk-project/wtk/host/internal/stats/spool"
)

// maxLineTime is how far back the other events of a shell line are looked for. An agent
// hands over the output of a slower line in parts, each with a limit of its own.
const maxLineTime = 10 * time.Minute

// booked is the bytes that the events of one shell line have counted so far.
type booked struct {
	raw, shown int
	last       time.Time
}

// shareLimits cuts the sizes of rows, which are in the order of time, so that those of
// one shell line add up to no more than the limit that the agent puts on the whole line.
func (s *Store) shareLimits(rows []Row) error {
	lines := map[string]booked{}
	for i := range rows {
		row := &rows[i]
		if row.Call == "" || row.LimitBytes <= 0 {
			continue
		}
		sum := lines[row.Call]
		if row.Time.Sub(sum.last) > maxLineTime {
			var err error
			if sum, err = s.bookedBefore(*row); err != nil {
				return err
			}
		}
		row.RawBytes = min(row.RawBytes, max(0, row.LimitBytes-sum.raw))
		row.ShownBytes = min(row.ShownBytes, max(0, row.LimitBytes-sum.shown))
		lines[row.Call] = booked{sum.raw + row.RawBytes, sum.shown + row.ShownBytes, row.Time}
	}
	return nil
}

// bookedBefore returns what the stored events of a row's line have counted.
func (s *Store) bookedBefore(row Row) (sum booked, err error) {
	for _, db := range s.sources {
		var raw, shown int
		err := db.QueryRow(`SELECT coalesce(sum(raw), 0), coalesce(sum(shown), 0) FROM events
			WHERE time BETWEEN ? AND ? AND call = ?`, row.Time.Add(-maxLineTime).Unix(), row.Time.Unix(), row.Call).
			Scan(&raw, &shown)
		if err != nil {
			return sum, err
		}
		sum.raw, sum.shown = sum.raw+raw*spool.BytesPerToken, sum.shown+shown*spool.BytesPerToken
	}
	return sum, nil
}
