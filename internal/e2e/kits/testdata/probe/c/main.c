// The probe of abi/SPEC.md.

#include <stdio.h>

#include "wtk.h"

static void show(wtk_output *out, const char *label, wtk_text value) {
    wtk_write(out, wtk_str(label));
    wtk_line(out, value);
}

static void echo(const wtk_input *in, wtk_output *out) {
    char exit[16];
    wtk_text value;
    for (size_t i = 0; i < in->args.count; i++) show(out, "arg=", in->args.items[i]);
    snprintf(exit, sizeof exit, "%ld", in->exit);
    if (in->exit >= 0) show(out, "exit=", wtk_str(exit));
    show(out, "stream=", in->stream);
    if (in->partial) wtk_line(out, wtk_str("partial"));
    if (wtk_option(in, "a", &value)) show(out, "a=", value);
    if (wtk_option(in, "b", &value)) show(out, "b=", value);
    wtk_write(out, wtk_str("body="));
    wtk_write(out, in->body);
}

static void hide(const wtk_input *in, wtk_output *out) {
    wtk_text rest = in->body, line;
    while (wtk_next_line(&rest, &line)) {
        if (wtk_skip(&line, "-"))
            wtk_hide(out, 1, "dashes");
        else if (wtk_skip(&line, "*"))
            wtk_hide(out, 1, "stars");
        else
            wtk_line(out, line);
    }
}

static void probe(const wtk_input *in, wtk_output *out) {
    if (wtk_equals(in->filter, "echo")) {
        echo(in, out);
    } else if (wtk_equals(in->filter, "hide")) {
        hide(in, out);
    } else if (wtk_equals(in->filter, "fail")) {
        fputs("refusing\n", stderr);
        wtk_fail(out, "refused");
    } else {
        wtk_unchanged(out);
    }
}

int main(void) { return wtk_run(probe); }
