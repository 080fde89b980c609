//! This filter hides progress lines and keeps everything else.

mod wtk;

const PROGRESS: [&str; 5] = ["Compiling ", "Downloading ", "Fetching ", "Listing ", "Unpacking "];
const TROUBLE: [&str; 3] = ["error", "fail", "warn"];

fn main() {
    wtk::run(filter);
}

fn filter(input: &wtk::Input, out: &mut wtk::Output) {
    for (number, line) in (1..).zip(input.lines()) {
        if is_progress(&String::from_utf8_lossy(line)) {
            out.omit(number, Some("progress lines"));
        } else {
            out.line(line);
        }
    }
}

fn is_progress(line: &str) -> bool {
    PROGRESS.iter().any(|verb| line.trim_start().starts_with(verb))
        && !TROUBLE.iter().any(|word| line.to_ascii_lowercase().contains(word))
}
