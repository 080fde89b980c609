// The wtk kit for AssemblyScript, ABI 1.
//
// Each character of a string here is one byte, so invalid UTF-8 survives. Pass a
// literal that is not ASCII through utf8() before comparing or writing it.
// SPDX-License-Identifier: Apache-2.0

@external("wasi_snapshot_preview1", "fd_read")
declare function fdRead(fd: u32, buffers: usize, count: usize, done: usize): u32;

@external("wasi_snapshot_preview1", "fd_write")
declare function fdWrite(fd: u32, buffers: usize, count: usize, done: usize): u32;

const STDIN: u32 = 0;
const STDOUT: u32 = 1;
const STDERR: u32 = 2;
const MAGIC = "wtk 1\n";

/** One body of output and what is known about it. */
export class Input {
  /** The name that the manifest's rule gave. */
  filter: string = "";
  /** The tool and its arguments; may be empty. */
  args: string[] = [];
  /** The command's status, or -1 if it is not known. */
  exit: i32 = -1;
  /** "merged", "stdout" or "stderr". */
  stream: string = "merged";
  /** The body is only a part of the output. */
  partial: bool = false;
  options: Map<string, string> = new Map<string, string>();
  body: string = "";
  /** A test asks which lines are left out; Output answers. */
  audit: bool = false;

  /** The body's lines, each without its LF. */
  lines(): string[] {
    const lines = this.body.split("\n");
    if (lines[lines.length - 1] == "") lines.pop();
    return lines;
  }
}

/** A filter's answer. */
export class Output {
  private parts: string[] = [];
  private hidden: i32 = 0;
  private kinds: string[] = [];
  private verdict: string = "";
  private omitted: string[] = [];

  /** audit stays set while a test asks for the lines left out and their list is complete. */
  constructor(private audit: bool = false) {}

  /** Writes text as it is. */
  text(text: string): void {
    this.parts.push(text);
  }

  /** Writes text, then a newline. */
  line(text: string): void {
    this.parts.push(text);
    this.parts.push("\n");
  }

  /**
   * Says that the body's line with this number, from 1, is left out. It is counted under kind, a short
   * plural, or is noise if there is none. `wtk plugin test` warns of a word lost from any other line.
   */
  omit(line: i32, kind: string = ""): void {
    if (kind != "") this.count(1, kind);
    if (this.audit) this.omitted.push(field("omitted", line.toString()));
  }

  /** Counts lines that were left out without saying which, so tests can check only the count. */
  hide(lines: i32, kind: string): void {
    this.count(lines, kind);
    this.audit = false;
  }

  private count(lines: i32, kind: string): void {
    if (lines <= 0) return;
    this.hidden += lines;
    if (!this.kinds.includes(kind)) this.kinds.push(kind);
  }

  /** Declines to filter, whatever has been written. */
  unchanged(): void {
    this.verdict = field("unchanged", "");
  }

  /** Reports an error, whatever has been written. The reader gets the raw text. */
  fail(message: string): void {
    this.verdict = field("error", message);
  }

  /** The reply, as run sends it. */
  frame(): string {
    if (this.verdict != "") return MAGIC + this.verdict;
    const kinds = this.kinds.map<string>((kind: string): string => field("kind", kind));
    const audit = this.audit ? field("audited", "") + this.omitted.join("") : "";
    return MAGIC + field("hidden", this.hidden.toString()) + kinds.join("") + audit + field("body", this.parts.join(""));
  }
}

/** Answers the request on stdin with filter. */
export function run(filter: (input: Input, out: Output) => void): void {
  const input = parse(readStdin());
  const out = new Output(input != null && input.audit);
  if (input) {
    filter(input, out);
  } else {
    out.fail("the request is not a well-formed frame of ABI 1");
  }
  write(STDOUT, out.frame());
}

/** Writes a diagnostic line. Only `wtk explain` and `wtk plugin test` show it. */
export function log(message: string): void {
  write(STDERR, message + "\n");
}

/** Gives the UTF-8 form of text, one character for each byte. */
export function utf8(text: string): string {
  const bytes = String.UTF8.encode(text);
  return widen(changetype<usize>(bytes), bytes.byteLength);
}

/** asconfig.json puts this in the place of the abort that a module would import. */
export function abortWithMessage(message: string | null, file: string | null, line: u32, column: u32): void {
  log(`${file ? file : ""}:${line}:${column}: ${message ? message : "abort"}`);
  unreachable();
}

function parse(frame: string): Input | null {
  if (!frame.startsWith(MAGIC)) return null;
  const input = new Input();
  for (let at = MAGIC.length; at < frame.length; ) {
    const start = frame.indexOf("\n", at) + 1;
    const space = frame.indexOf(" ", at);
    if (space <= at || space >= start) return null;
    const name = frame.substring(at, space);
    const size = decimal(frame.substring(space + 1, start - 1));
    if (size < 0 || frame.charAt(start + size) != "\n") return null;
    const value = frame.substring(start, start + size);
    at = start + size + 1;

    if (name == "filter") input.filter = value;
    if (name == "arg") input.args.push(value);
    if (name == "exit" && (input.exit = decimal(value)) < 0) return null;
    if (name == "stream") input.stream = value;
    if (name == "partial") input.partial = true;
    if (name == "audit") input.audit = true;
    if (name == "option") {
      const equals = (value + "=").indexOf("=");
      input.options.set(value.substring(0, equals), value.substring(equals + 1));
    }
    if (name == "body") {
      input.body = value;
      return at == frame.length ? input : null;
    }
  }
  return null;
}

/** Gives -1 for anything but one to nine digits. */
function decimal(digits: string): i32 {
  if (digits.length == 0 || digits.length > 9) return -1;
  for (let i = 0; i < digits.length; i++) {
    if (!"0123456789".includes(digits.charAt(i))) return -1;
  }
  return i32.parse(digits, 10);
}

function field(name: string, value: string): string {
  return `${name} ${value.length}\n${value}\n`;
}

function widen(bytes: usize, size: i32): string {
  const units = new Uint16Array(size);
  for (let i = 0; i < size; i++) units[i] = load<u8>(bytes + i);
  return String.UTF16.decode(units.buffer);
}

/** Reads or writes once, and gives the number of bytes moved. */
function transfer(fd: u32, bytes: usize, size: i32): i32 {
  const iovec = memory.data(12, 4);
  const done = iovec + 8;
  store<usize>(iovec, bytes);
  store<i32>(iovec + 4, size);
  const errno = fd == STDIN ? fdRead(fd, iovec, 1, done) : fdWrite(fd, iovec, 1, done);
  return errno == 0 ? load<i32>(done) : 0;
}

function readStdin(): string {
  const chunk = new Uint8Array(64 << 10);
  const parts: string[] = [];
  for (let size: i32; (size = transfer(STDIN, chunk.dataStart, chunk.length)) > 0; ) {
    parts.push(widen(chunk.dataStart, size));
  }
  return parts.join("");
}

function write(fd: u32, text: string): void {
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  for (let at = 0, size = 1; at < bytes.length && size > 0; at += size) {
    size = transfer(fd, bytes.dataStart + at, bytes.length - at);
  }
}
