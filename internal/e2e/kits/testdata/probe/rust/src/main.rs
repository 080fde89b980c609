//! The probe of abi/SPEC.md.

mod wtk;

fn main() {
    wtk::run(|input, out| match input.filter {
        b"echo" => echo(input, out),
        b"hide" => hide(input, out),
        b"fail" => {
            wtk::log("refusing");
            out.fail("refused");
        }
        _ => out.unchanged(),
    });
}

fn echo(input: &wtk::Input, out: &mut wtk::Output) {
    for arg in &input.args {
        out.line([b"arg=", *arg].concat());
    }
    if let Some(exit) = input.exit {
        out.line(format!("exit={exit}"));
    }
    out.line([b"stream=", input.stream].concat());
    if input.partial {
        out.line("partial");
    }
    for name in ["a", "b"] {
        if let Some(value) = input.option(name) {
            out.line([name.as_bytes(), b"=", value].concat());
        }
    }
    out.text([b"body=", input.body].concat());
}

fn hide(input: &wtk::Input, out: &mut wtk::Output) {
    for line in input.lines() {
        match line.first() {
            Some(b'-') => out.hide(1, "dashes"),
            Some(b'*') => out.hide(1, "stars"),
            _ => out.line(line),
        }
    }
}
