//! This filter hides progress lines and keeps everything else.

const std = @import("std");
const wtk = @import("wtk.zig");

const progress = [_][]const u8{ "Compiling ", "Downloading ", "Fetching ", "Listing ", "Unpacking " };
const trouble = [_][]const u8{ "error", "fail", "warn" };

pub fn main() void {
    wtk.run(filter);
}

fn filter(input: wtk.Input, out: *wtk.Output) !void {
    var lines = input.lines();
    while (lines.next()) |line| {
        if (isProgress(line)) {
            try out.omit(lines.number, "progress lines");
        } else {
            try out.line(line);
        }
    }
}

fn isProgress(line: []const u8) bool {
    for (progress) |verb| {
        if (std.mem.startsWith(u8, std.mem.trimStart(u8, line, " "), verb)) break;
    } else return false;
    for (trouble) |word| {
        if (std.ascii.indexOfIgnoreCase(line, word) != null) return false;
    }
    return true;
}
