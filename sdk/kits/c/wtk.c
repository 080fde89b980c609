// SPDX-License-Identifier: Apache-2.0

#include "wtk.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    char *data;
    size_t size, capacity;
} buffer;

struct wtk_output {
    buffer text;
    size_t hidden;
    wtk_list kinds;
    bool audit;     // a test has asked which lines are left out, and the answer is still complete
    buffer omitted; // their fields
    const char *verdict, *message; // the closing field, unless it is the body
};

static void *resize(void *memory, size_t size) {
    if (!(memory = realloc(memory, size))) abort();
    return memory;
}

static void append(buffer *to, wtk_text text) {
    if (text.size == 0) return;
    if (to->size + text.size > to->capacity) to->data = resize(to->data, to->capacity = 2 * (to->size + text.size));
    memcpy(to->data + to->size, text.data, text.size);
    to->size += text.size;
}

static void push(wtk_list *list, wtk_text item) {
    list->items = resize(list->items, (list->count + 1) * sizeof item);
    list->items[list->count++] = item;
}

// Gives what precedes the first separator, and leaves in text what follows it.
static wtk_text cut(wtk_text *text, char separator) {
    const char *at = memchr(text->data, separator, text->size);
    wtk_text before = {text->data, at ? (size_t)(at - text->data) : text->size};
    size_t taken = before.size + (at != NULL);
    *text = (wtk_text){text->data + taken, text->size - taken};
    return before;
}

bool wtk_skip(wtk_text *text, const char *prefix) {
    size_t size = strlen(prefix);
    if (size > text->size || memcmp(text->data, prefix, size) != 0) return false;
    *text = (wtk_text){text->data + size, text->size - size};
    return true;
}

bool wtk_equals(wtk_text text, const char *string) { return wtk_skip(&text, string) && text.size == 0; }

bool wtk_next_line(wtk_text *rest, wtk_text *line) {
    if (rest->size == 0) return false;
    *line = cut(rest, '\n');
    return true;
}

bool wtk_option(const wtk_input *in, const char *name, wtk_text *value) {
    for (size_t i = in->options.count; i-- > 0;) {
        wtk_text option = in->options.items[i];
        if (wtk_equals(cut(&option, '='), name)) {
            *value = option;
            return true;
        }
    }
    return false;
}

void wtk_write(wtk_output *out, wtk_text text) { append(&out->text, text); }

void wtk_line(wtk_output *out, wtk_text text) {
    wtk_write(out, text);
    wtk_write(out, wtk_str("\n"));
}

static void count(wtk_output *out, size_t lines, const char *kind) {
    out->hidden += lines;
    for (size_t i = 0; i < out->kinds.count; i++)
        if (wtk_equals(out->kinds.items[i], kind)) return;
    if (lines > 0) push(&out->kinds, wtk_str(kind));
}

void wtk_omit(wtk_output *out, size_t line, const char *kind) {
    char field[32];
    if (kind) count(out, 1, kind);
    if (out->audit) append(&out->omitted, (wtk_text){field, (size_t)sprintf(field, "omitted 9\n%09zu\n", line)});
}

void wtk_hide(wtk_output *out, size_t lines, const char *kind) {
    count(out, lines, kind);
    out->audit = false;
}

void wtk_unchanged(wtk_output *out) { out->verdict = "unchanged", out->message = ""; }

void wtk_fail(wtk_output *out, const char *message) { out->verdict = "error", out->message = message; }

// Gives -1 for anything but one to nine digits.
static long number(wtk_text digits) {
    long n = 0;
    if (digits.size == 0 || digits.size > 9) return -1;
    for (size_t i = 0; i < digits.size; i++) {
        if (digits.data[i] < '0' || digits.data[i] > '9') return -1;
        n = n * 10 + (digits.data[i] - '0');
    }
    return n;
}

static bool take_field(wtk_text *rest, wtk_text *name, wtk_text *value) {
    wtk_text header = cut(rest, '\n');
    *name = cut(&header, ' ');
    long size = number(header);
    if (name->size == 0 || size < 0 || (size_t)size > rest->size) return false;
    *value = (wtk_text){rest->data, (size_t)size};
    *rest = (wtk_text){rest->data + size, rest->size - (size_t)size};
    return wtk_skip(rest, "\n");
}

static bool parse(wtk_text rest, wtk_input *in, bool *audit) {
    wtk_text name, value;
    *in = (wtk_input){.filter = wtk_str(""), .exit = -1, .stream = wtk_str("merged")};
    if (!wtk_skip(&rest, "wtk 1\n")) return false;
    while (take_field(&rest, &name, &value)) {
        if (wtk_equals(name, "filter")) in->filter = value;
        if (wtk_equals(name, "arg")) push(&in->args, value);
        if (wtk_equals(name, "exit") && (in->exit = number(value)) < 0) return false;
        if (wtk_equals(name, "stream")) in->stream = value;
        if (wtk_equals(name, "partial")) in->partial = true;
        if (wtk_equals(name, "audit")) *audit = true;
        if (wtk_equals(name, "option")) push(&in->options, value);
        if (wtk_equals(name, "body")) {
            in->body = value;
            return rest.size == 0;
        }
    }
    return false;
}

static wtk_text read_stdin(void) {
    static char chunk[64 << 10];
    buffer all = {0};
    for (size_t size; (size = fread(chunk, 1, sizeof chunk, stdin)) > 0;) append(&all, (wtk_text){chunk, size});
    return (wtk_text){all.data, all.size};
}

static void write_field(const char *name, wtk_text value) {
    printf("%s %zu\n", name, value.size);
    if (value.size > 0) fwrite(value.data, 1, value.size, stdout);
    putchar('\n');
}

int wtk_run(void (*filter)(const wtk_input *in, wtk_output *out)) {
    wtk_input in;
    wtk_output out = {0};
    if (parse(read_stdin(), &in, &out.audit))
        filter(&in, &out);
    else
        wtk_fail(&out, "the request is not a well-formed frame of ABI 1");

    puts("wtk 1");
    if (out.verdict) {
        write_field(out.verdict, wtk_str(out.message));
    } else {
        char hidden[24];
        snprintf(hidden, sizeof hidden, "%zu", out.hidden);
        write_field("hidden", wtk_str(hidden));
        for (size_t i = 0; i < out.kinds.count; i++) write_field("kind", out.kinds.items[i]);
        if (out.audit) printf("audited 0\n\n%.*s", (int)out.omitted.size, out.omitted.size ? out.omitted.data : "");
        write_field("body", (wtk_text){out.text.data, out.text.size});
    }
    return fflush(stdout) != 0;
}
