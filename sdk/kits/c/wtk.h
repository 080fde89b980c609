// The wtk kit for C, ABI 1. An instance serves one request, so nothing needs freeing.
// What a filter writes to stderr is shown by `wtk explain` and `wtk plugin test`.
// SPDX-License-Identifier: Apache-2.0

#ifndef WTK_H
#define WTK_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

// Bytes that may hold NUL and do not end in one.
typedef struct {
    const char *data;
    size_t size;
} wtk_text;

typedef struct {
    wtk_text *items;
    size_t count;
} wtk_list;

// One body of output and what is known about it.
typedef struct {
    wtk_text filter;  // the name that the manifest's rule gave
    wtk_list args;    // the tool and its arguments; may be empty
    long exit;        // the command's status, or -1 if it is not known
    wtk_text stream;  // "merged", "stdout" or "stderr"
    bool partial;     // the body is only a part of the output
    wtk_list options; // see wtk_option
    wtk_text body;
} wtk_input;

typedef struct wtk_output wtk_output;

// Answers the request on stdin with filter, and gives main's status.
int wtk_run(void (*filter)(const wtk_input *in, wtk_output *out));

// Stores the value of the named option, if the request has it.
bool wtk_option(const wtk_input *in, const char *name, wtk_text *value);

// Writes text as it is.
void wtk_write(wtk_output *out, wtk_text text);
// Writes text, then a newline.
void wtk_line(wtk_output *out, wtk_text text);
// Says that the body's line with this number, from 1, is left out. It is counted under kind, a short plural that must
// outlive the filter, or is noise if kind is NULL. `wtk plugin test` warns of a word lost from any other line.
void wtk_omit(wtk_output *out, size_t line, const char *kind);
// Counts lines that were left out without saying which, so tests can check only the count.
void wtk_hide(wtk_output *out, size_t lines, const char *kind);
// Declines to filter, whatever has been written.
void wtk_unchanged(wtk_output *out);
// Reports an error, whatever has been written. The reader gets the raw text. message must outlive the filter.
void wtk_fail(wtk_output *out, const char *message);

static inline wtk_text wtk_str(const char *string) { return (wtk_text){string, strlen(string)}; }
bool wtk_equals(wtk_text text, const char *string);
// Removes prefix from the start of text, if it is there.
bool wtk_skip(wtk_text *text, const char *prefix);
// Moves the first line of rest, without its LF, into line. It is false once rest is empty.
bool wtk_next_line(wtk_text *rest, wtk_text *line);

#endif
