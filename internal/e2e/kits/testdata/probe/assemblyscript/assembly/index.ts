// The probe of abi/SPEC.md.

import { Input, Output, log, run } from "./wtk";

function echo(input: Input, out: Output): void {
  for (let i = 0; i < input.args.length; i++) out.line(`arg=${input.args[i]}`);
  if (input.exit >= 0) out.line(`exit=${input.exit}`);
  out.line(`stream=${input.stream}`);
  if (input.partial) out.line("partial");
  if (input.options.has("a")) out.line(`a=${input.options.get("a")}`);
  if (input.options.has("b")) out.line(`b=${input.options.get("b")}`);
  out.text("body=");
  out.text(input.body);
}

function hide(input: Input, out: Output): void {
  const lines = input.lines();
  for (let i = 0; i < lines.length; i++) {
    if (lines[i].startsWith("-")) out.hide(1, "dashes");
    else if (lines[i].startsWith("*")) out.hide(1, "stars");
    else out.line(lines[i]);
  }
}

run((input: Input, out: Output): void => {
  if (input.filter == "echo") {
    echo(input, out);
  } else if (input.filter == "hide") {
    hide(input, out);
  } else if (input.filter == "fail") {
    log("refusing");
    out.fail("refused");
  } else {
    out.unchanged();
  }
});
