//! The wtk kit for Rust, ABI 1. Text is bytes, since tools print invalid UTF-8.
// SPDX-License-Identifier: Apache-2.0
#![allow(dead_code)]

/// One body of output and what is known about it.
#[derive(Default)]
pub struct Input<'a> {
    /// The name that the manifest's rule gave.
    pub filter: &'a [u8],
    /// The tool and its arguments; may be empty.
    pub args: Vec<&'a [u8]>,
    /// The command's status, if it is known.
    pub exit: Option<usize>,
    /// `merged`, `stdout` or `stderr`.
    pub stream: &'a [u8],
    /// The body is only a part of the output.
    pub partial: bool,
    pub body: &'a [u8],
    options: Vec<(&'a [u8], &'a [u8])>,
    audit: bool,
}

impl<'a> Input<'a> {
    /// The body's lines, each without its LF.
    pub fn lines(&self) -> impl Iterator<Item = &'a [u8]> {
        self.body.split_inclusive(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\n").unwrap_or(line))
    }

    pub fn option(&self, name: &str) -> Option<&'a [u8]> {
        self.options.iter().rfind(|(key, _)| *key == name.as_bytes()).map(|&(_, value)| value)
    }

    fn parse(frame: &'a [u8]) -> Result<Self, &'static str> {
        let mut input = Input { stream: b"merged", ..Input::default() };
        let mut rest = frame.strip_prefix(b"wtk 1\n").ok_or("the request is not ABI 1")?;
        loop {
            let (name, value) = take_field(&mut rest).ok_or("the request has a malformed field")?;
            match name {
                b"filter" => input.filter = value,
                b"arg" => input.args.push(value),
                b"exit" => input.exit = Some(number(value).ok_or("exit is not a number")?),
                b"stream" => input.stream = value,
                b"partial" => input.partial = true,
                b"audit" => input.audit = true,
                b"option" => input.options.push(cut(value, b'=').unwrap_or((value, b""))),
                b"body" if rest.is_empty() => return Ok(Input { body: value, ..input }),
                b"body" => return Err("the request goes on after its body"),
                _ => {}
            }
        }
    }
}

/// A filter's answer.
#[derive(Default)]
pub struct Output {
    text: Vec<u8>,
    hidden: usize,
    kinds: Vec<&'static str>,
    verdict: Option<(&'static str, String)>,
    /// The lines left out, while a test asks for them and the list is complete.
    omitted: Option<Vec<usize>>,
}

impl Output {
    /// Writes text as it is.
    pub fn text(&mut self, text: impl AsRef<[u8]>) {
        self.text.extend_from_slice(text.as_ref());
    }

    /// Writes text, then a newline.
    pub fn line(&mut self, text: impl AsRef<[u8]>) {
        self.text(text);
        self.text.push(b'\n');
    }

    /// Says that the body's line with this number, from 1, is left out. It is counted under `kind`, a short
    /// plural, or is noise if there is none. `wtk plugin test` warns of a word lost from any other line.
    pub fn omit(&mut self, line: usize, kind: Option<&'static str>) {
        if let Some(kind) = kind {
            self.count(1, kind);
        }
        if let Some(omitted) = &mut self.omitted {
            omitted.push(line);
        }
    }

    /// Counts lines that were left out without saying which, so tests can check only the count.
    pub fn hide(&mut self, lines: usize, kind: &'static str) {
        self.count(lines, kind);
        self.omitted = None;
    }

    fn count(&mut self, lines: usize, kind: &'static str) {
        self.hidden += lines;
        if lines > 0 && !self.kinds.contains(&kind) {
            self.kinds.push(kind);
        }
    }

    /// Declines to filter, whatever has been written.
    pub fn unchanged(&mut self) {
        self.verdict = Some(("unchanged", String::new()));
    }

    /// Reports an error, whatever has been written. The reader gets the raw text.
    pub fn fail(&mut self, message: impl ToString) {
        self.verdict = Some(("error", message.to_string()));
    }

    fn send(&self) {
        write(STDOUT, b"wtk 1\n");
        if let Some((name, message)) = &self.verdict {
            return write_field(name, message.as_bytes());
        }
        write_field("hidden", self.hidden.to_string().as_bytes());
        for kind in &self.kinds {
            write_field("kind", kind.as_bytes());
        }
        if let Some(omitted) = &self.omitted {
            write_field("audited", b"");
            for line in omitted {
                write_field("omitted", line.to_string().as_bytes());
            }
        }
        write_field("body", &self.text);
    }
}

/// Answers the request on stdin with `filter`.
pub fn run(filter: impl FnOnce(&Input, &mut Output)) {
    std::panic::set_hook(Box::new(|panic| log(panic.to_string())));
    let mut out = Output::default();
    match Input::parse(&read_stdin()) {
        Ok(input) => {
            out.omitted = input.audit.then(Vec::new);
            filter(&input, &mut out);
        }
        Err(cause) => out.fail(cause),
    }
    out.send();
}

/// Writes a diagnostic line. Only `wtk explain` and `wtk plugin test` show it.
pub fn log(message: impl AsRef<[u8]>) {
    write(STDERR, message.as_ref());
    write(STDERR, b"\n");
}

fn take_field<'a>(rest: &mut &'a [u8]) -> Option<(&'a [u8], &'a [u8])> {
    let (header, after) = cut(rest, b'\n')?;
    let (name, digits) = cut(header, b' ').filter(|(name, _)| !name.is_empty())?;
    let size = number(digits)?;
    *rest = after.get(size..)?.strip_prefix(b"\n")?;
    Some((name, &after[..size]))
}

fn cut(text: &[u8], separator: u8) -> Option<(&[u8], &[u8])> {
    let at = text.iter().position(|&byte| byte == separator)?;
    Some((&text[..at], &text[at + 1..]))
}

fn number(digits: &[u8]) -> Option<usize> {
    let valid = (1..=9).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit);
    valid.then(|| digits.iter().fold(0, |n, digit| n * 10 + usize::from(digit - b'0')))
}

fn write_field(name: &str, value: &[u8]) {
    write(STDOUT, format!("{name} {}\n", value.len()).as_bytes());
    write(STDOUT, value);
    write(STDOUT, b"\n");
}

// The standard library of wasm32-unknown-unknown has no stdin, stdout or `_start`, so the rest supplies them.

const STDIN: u32 = 0;
const STDOUT: u32 = 1;
const STDERR: u32 = 2;

#[repr(C)]
struct Iovec(*const u8, usize);

#[link(wasm_import_module = "wasi_snapshot_preview1")]
extern "C" {
    fn fd_read(fd: u32, buffers: &Iovec, count: usize, done: &mut usize) -> u32;
    fn fd_write(fd: u32, buffers: &Iovec, count: usize, done: &mut usize) -> u32;
}

#[no_mangle]
extern "C" fn _start() {
    crate::main();
}

fn read_stdin() -> Vec<u8> {
    let (mut data, mut chunk) = (Vec::new(), vec![0; 64 << 10]);
    loop {
        let mut done = 0;
        // SAFETY: the host writes at most chunk.len() bytes, all into chunk.
        let errno = unsafe { fd_read(STDIN, &Iovec(chunk.as_mut_ptr(), chunk.len()), 1, &mut done) };
        if errno != 0 || done == 0 {
            return data;
        }
        data.extend_from_slice(&chunk[..done]);
    }
}

fn write(fd: u32, mut data: &[u8]) {
    let mut done = 0;
    // SAFETY: the host only reads data.
    while !data.is_empty() && unsafe { fd_write(fd, &Iovec(data.as_ptr(), data.len()), 1, &mut done) } == 0 {
        data = &data[done..];
    }
}
