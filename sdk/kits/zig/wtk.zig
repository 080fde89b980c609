//! The wtk kit for Zig, ABI 1. An instance serves one request, so nothing needs freeing.
// SPDX-License-Identifier: Apache-2.0

const std = @import("std");
const wasi = std.os.wasi;

pub const allocator: std.mem.Allocator = std.heap.wasm_allocator;

const stdin = 0;
const stdout = 1;
const stderr = 2;
const magic = "wtk 1\n";

const Field = struct { name: []const u8, value: []const u8 };

/// One body of output and what is known about it.
pub const Input = struct {
    /// The name that the manifest's rule gave.
    filter: []const u8 = "",
    /// The tool and its arguments; may be empty.
    args: []const []const u8 = &.{},
    /// The command's status, if it is known.
    exit: ?usize = null,
    /// "merged", "stdout" or "stderr".
    stream: []const u8 = "merged",
    /// The body is only a part of the output.
    partial: bool = false,
    options: std.StringHashMapUnmanaged([]const u8) = .empty,
    body: []const u8 = "",
    /// A test asks which lines are left out; Output answers.
    audit: bool = false,

    /// The body's lines, each without its LF.
    pub fn lines(input: Input) Lines {
        return .{ .rest = input.body };
    }

    fn parse(frame: []const u8) !Input {
        if (!std.mem.startsWith(u8, frame, magic)) return error.RequestIsNotAbi1;
        var rest = frame[magic.len..];
        var input: Input = .{};
        var args: std.ArrayList([]const u8) = .empty;
        while (true) {
            const field = try takeField(&rest);
            const Name = enum { filter, arg, exit, stream, partial, audit, option, body };
            switch (std.meta.stringToEnum(Name, field.name) orelse continue) {
                .filter => input.filter = field.value,
                .arg => try args.append(allocator, field.value),
                .exit => input.exit = try number(field.value),
                .stream => input.stream = field.value,
                .partial => input.partial = true,
                .audit => input.audit = true,
                .option => {
                    const name, const value = cut(field.value, '=');
                    try input.options.put(allocator, name, value);
                },
                .body => {
                    input.args = args.items;
                    input.body = field.value;
                    return if (rest.len == 0) input else error.MalformedRequest;
                },
            }
        }
    }
};

pub const Lines = struct {
    rest: []const u8,
    /// That of the line last returned, from 1.
    number: usize = 0,

    pub fn next(lines: *Lines) ?[]const u8 {
        if (lines.rest.len == 0) return null;
        const line, lines.rest = cut(lines.rest, '\n');
        lines.number += 1;
        return line;
    }
};

/// A filter's answer. To report an error, return it.
pub const Output = struct {
    body: std.ArrayList(u8) = .empty,
    hidden: usize = 0,
    kinds: std.StringArrayHashMapUnmanaged(void) = .empty,
    declined: bool = false,
    /// The lines left out, while a test asks for them and the list is complete.
    omitted: ?std.ArrayList(usize) = null,

    /// Writes bytes as they are.
    pub fn text(out: *Output, bytes: []const u8) !void {
        try out.body.appendSlice(allocator, bytes);
    }

    /// Writes bytes, then a newline.
    pub fn line(out: *Output, bytes: []const u8) !void {
        try out.text(bytes);
        try out.text("\n");
    }

    pub fn print(out: *Output, comptime format: []const u8, args: anytype) !void {
        try out.body.print(allocator, format, args);
    }

    /// Says that the body's line with this number, from 1, is left out. It is counted under `kind`, a short
    /// plural, or is noise if that is null. `wtk plugin test` warns of a word lost from any other line.
    pub fn omit(out: *Output, line_number: usize, kind: ?[]const u8) !void {
        if (kind) |name| try out.count(1, name);
        if (out.omitted) |*omitted| try omitted.append(allocator, line_number);
    }

    /// Counts lines that were left out without saying which, so tests can check only the count.
    pub fn hide(out: *Output, lines: usize, kind: []const u8) !void {
        try out.count(lines, kind);
        out.omitted = null;
    }

    fn count(out: *Output, lines: usize, kind: []const u8) !void {
        out.hidden += lines;
        if (lines > 0) try out.kinds.put(allocator, kind, {});
    }

    /// Declines to filter, whatever has been written.
    pub fn unchanged(out: *Output) void {
        out.declined = true;
    }
};

/// Answers the request on stdin with `filter`. If that returns an error, the reader gets the raw text.
pub fn run(comptime filter: fn (Input, *Output) anyerror!void) void {
    write(stdout, magic);
    answer(filter) catch |cause| writeField("error", @errorName(cause));
}

/// Writes a diagnostic line. Only `wtk explain` and `wtk plugin test` show it.
pub fn log(message: []const u8) void {
    write(stderr, message);
    write(stderr, "\n");
}

fn answer(comptime filter: fn (Input, *Output) anyerror!void) !void {
    const input = try Input.parse(try readStdin());
    var out: Output = .{ .omitted = if (input.audit) .empty else null };
    try filter(input, &out);
    if (out.declined) return writeField("unchanged", "");
    writeField("hidden", try std.fmt.allocPrint(allocator, "{d}", .{out.hidden}));
    for (out.kinds.keys()) |kind| writeField("kind", kind);
    if (out.omitted) |omitted| {
        writeField("audited", "");
        for (omitted.items) |line| writeField("omitted", try std.fmt.allocPrint(allocator, "{d}", .{line}));
    }
    writeField("body", out.body.items);
}

fn takeField(rest: *[]const u8) !Field {
    const header, const after = cut(rest.*, '\n');
    const name, const digits = cut(header, ' ');
    const size = try number(digits);
    if (name.len == 0 or size >= after.len or after[size] != '\n') return error.MalformedRequest;
    rest.* = after[size + 1 ..];
    return .{ .name = name, .value = after[0..size] };
}

fn cut(bytes: []const u8, separator: u8) [2][]const u8 {
    const at = std.mem.indexOfScalar(u8, bytes, separator) orelse return .{ bytes, "" };
    return .{ bytes[0..at], bytes[at + 1 ..] };
}

fn number(digits: []const u8) !usize {
    if (digits.len > 9 or std.mem.indexOfNone(u8, digits, "0123456789") != null) return error.MalformedRequest;
    return std.fmt.parseInt(usize, digits, 10) catch error.MalformedRequest;
}

fn readStdin() ![]const u8 {
    var data: std.ArrayList(u8) = .empty;
    while (true) {
        try data.ensureUnusedCapacity(allocator, 64 << 10);
        const room = data.unusedCapacitySlice();
        var done: usize = 0;
        if (wasi.fd_read(stdin, &.{.{ .base = room.ptr, .len = room.len }}, 1, &done) != .SUCCESS or done == 0) return data.items;
        data.items.len += done;
    }
}

fn writeField(name: []const u8, value: []const u8) void {
    var header: [32]u8 = undefined;
    write(stdout, std.fmt.bufPrint(&header, "{s} {d}\n", .{ name, value.len }) catch unreachable);
    write(stdout, value);
    write(stdout, "\n");
}

fn write(fd: wasi.fd_t, bytes: []const u8) void {
    var rest = bytes;
    var done: usize = 0;
    while (rest.len > 0 and wasi.fd_write(fd, &.{.{ .base = rest.ptr, .len = rest.len }}, 1, &done) == .SUCCESS) {
        rest = rest[done..];
    }
}
