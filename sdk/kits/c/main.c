// This filter hides progress lines and keeps everything else.

#include <strings.h>

#include "wtk.h"

static const char *const progress[] = {"Compiling ", "Downloading ", "Fetching ", "Listing ", "Unpacking ", NULL};
static const char *const trouble[] = {"error", "fail", "warn", NULL};

static bool mentions_trouble(wtk_text line) {
    for (const char *const *word = trouble; *word; word++)
        for (size_t at = 0; at + strlen(*word) <= line.size; at++)
            if (strncasecmp(line.data + at, *word, strlen(*word)) == 0) return true;
    return false;
}

static bool is_progress(wtk_text line) {
    while (wtk_skip(&line, " ")) {}
    for (const char *const *verb = progress; *verb; verb++)
        if (wtk_skip(&line, *verb)) return !mentions_trouble(line);
    return false;
}

static void filter(const wtk_input *in, wtk_output *out) {
    wtk_text rest = in->body, line;
    for (size_t number = 1; wtk_next_line(&rest, &line); number++) {
        if (is_progress(line))
            wtk_omit(out, number, "progress lines");
        else
            wtk_line(out, line);
    }
}

int main(void) { return wtk_run(filter); }
