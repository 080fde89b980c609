package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// trackingWords are those of git's sentences that the short form does without.
const trackingWords = "Your branch is by commit commits and can be fast forwarded have different each respectively"

// joinTracking gives one line to the branch and how it stands to its upstream, as in
// "On branch cart, 2 ahead of origin". It returns the number of lines read, at least one.
func joinTracking(lines sdk.Span) (size int) {
	branch, next := strings.TrimPrefix(lines.Text[0], "On branch "), lines.Peek(1)
	var upstream, ahead, behind, standing, counts string
	size = 2
	switch {
	case sdk.Scan(next, "Your branch is up to date with '%w'.", &upstream):
		standing = "up to date with"
	case sdk.Scan(next, "Your branch is ahead of '%w' by %d commit%w", &upstream, &ahead):
		standing = ahead + " ahead of"
	case sdk.Scan(next, "Your branch is behind '%w' by %d commit%w and can be fast-forwarded.", &upstream, &behind):
		standing = behind + " behind"
	case sdk.Scan(next, "Your branch and '%w' have diverged,", &upstream) &&
		sdk.Scan(lines.Peek(2), "and have %d and %d different commit%s each, respectively.", &ahead, &behind):
		size, standing, counts = 3, "diverged from", ": "+ahead+" ahead, "+behind+" behind"
	default:
		return 1
	}
	if upstream == "origin/"+branch {
		upstream = "origin"
	}
	lines.Slice(0, size).Rewrite(lines.Text[0]+", "+standing+" "+upstream+counts, trackingWords)
	return size
}
