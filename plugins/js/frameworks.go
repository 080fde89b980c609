package main

var nextBuild = steps(
	dropBlanks, hideCodeFrames, hideLibraryFrames,
	drop("Creating an optimized production build ...", "Running TypeScript ...", "Collecting page data%s...",
		"Generating static pages%s(%d/%d)", "Generating static pages%s(%d/%d) ...", "Finalizing page optimization ..."),
	hide(timings, "✓ Running next.config.%w took %w", "Finished TypeScript in %w ..."),
)

// Prisma's excerpts stay: its messages point at a line without saying what is on it.
var prisma = steps(dropBlanks, hideLibraryFrames, drop("|", "[Context: %w]", "Prisma CLI Version : %w"))
