package history

import (
	"database/sql"
	"fmt"
)

// migrations[n] takes a database from version n to n+1. A released one is never edited.
//
// events has a row for each event. by_day and by_source hold its sums, so that
// no report reads every row.
var migrations = []string{`
CREATE TABLE events (
	id INTEGER PRIMARY KEY, time INTEGER NOT NULL, day TEXT NOT NULL, project TEXT NOT NULL, agent TEXT NOT NULL,
	kind TEXT NOT NULL, tool TEXT NOT NULL, plugin TEXT NOT NULL, version TEXT NOT NULL, rule TEXT NOT NULL,
	fault TEXT NOT NULL, provider TEXT NOT NULL, model TEXT NOT NULL,
	marked INTEGER NOT NULL, raw INTEGER NOT NULL, shown INTEGER NOT NULL, ms INTEGER NOT NULL,
	input INTEGER NOT NULL, output INTEGER NOT NULL, cache_read INTEGER NOT NULL, cache_write INTEGER NOT NULL
);
CREATE INDEX events_by_time ON events (time, project);
CREATE TABLE by_day (
	day TEXT, kind TEXT, project TEXT,
	count INTEGER, last INTEGER, marked INTEGER, raw INTEGER, shown INTEGER, ms INTEGER,
	input INTEGER, output INTEGER, cache_read INTEGER, cache_write INTEGER,
	PRIMARY KEY (day, kind, project)
) WITHOUT ROWID;
CREATE TABLE by_source (
	kind TEXT, tool TEXT, plugin TEXT, version TEXT, rule TEXT, fault TEXT, provider TEXT, model TEXT, project TEXT,
	count INTEGER, last INTEGER, marked INTEGER, raw INTEGER, shown INTEGER, ms INTEGER,
	input INTEGER, output INTEGER, cache_read INTEGER, cache_write INTEGER,
	PRIMARY KEY (kind, tool, plugin, version, rule, fault, provider, model, project)
) WITHOUT ROWID;`,
}

func version(db *sql.DB) (found int, err error) {
	if err = db.QueryRow("PRAGMA user_version").Scan(&found); err == nil && (found > len(migrations) || found < 0) {
		err = fmt.Errorf("%s has schema %d and this wtk reads up to %d; upgrade wtk", Path(), found, len(migrations))
	}
	return found, err
}

func migrate(db *sql.DB) error {
	at, err := version(db)
	for ; err == nil && at < len(migrations); at++ {
		err = transact(db, func(tx *sql.Tx) error {
			_, err := tx.Exec(fmt.Sprintf("%s\nPRAGMA user_version = %d", migrations[at], at+1))
			return err
		})
	}
	return err
}

func requireCurrent(db *sql.DB) error {
	found, err := version(db)
	if err == nil && found < len(migrations) {
		err = fmt.Errorf("the history has the older schema %d; run `wtk gain` once with tracking on where its folder can be written", found)
	}
	return err
}
