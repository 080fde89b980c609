//! The probe of abi/SPEC.md.

const std = @import("std");
const wtk = @import("wtk.zig");

pub fn main() void {
    wtk.run(probe);
}

fn probe(input: wtk.Input, out: *wtk.Output) !void {
    switch (std.meta.stringToEnum(enum { echo, hide, fail }, input.filter) orelse return out.unchanged()) {
        .echo => try echo(input, out),
        .hide => try hide(input, out),
        .fail => {
            wtk.log("refusing");
            return error.refused;
        },
    }
}

fn echo(input: wtk.Input, out: *wtk.Output) !void {
    for (input.args) |arg| try out.print("arg={s}\n", .{arg});
    if (input.exit) |exit| try out.print("exit={d}\n", .{exit});
    try out.print("stream={s}\n", .{input.stream});
    if (input.partial) try out.line("partial");
    for ([_][]const u8{ "a", "b" }) |name| {
        if (input.options.get(name)) |value| try out.print("{s}={s}\n", .{ name, value });
    }
    try out.print("body={s}", .{input.body});
}

fn hide(input: wtk.Input, out: *wtk.Output) !void {
    var lines = input.lines();
    while (lines.next()) |line| {
        try switch (if (line.len > 0) line[0] else 0) {
            '-' => out.hide(1, "dashes"),
            '*' => out.hide(1, "stars"),
            else => out.line(line),
        };
    }
}
