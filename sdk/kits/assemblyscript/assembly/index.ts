// This filter hides progress lines and keeps everything else.

import { Input, Output, run } from "./wtk";

const PROGRESS: string[] = ["Compiling ", "Downloading ", "Fetching ", "Listing ", "Unpacking "];
const TROUBLE: string[] = ["error", "fail", "warn"];

function filter(input: Input, out: Output): void {
  const lines = input.lines();
  for (let i = 0; i < lines.length; i++) {
    if (isProgress(lines[i].trimStart())) {
      out.omit(i + 1, "progress lines");
    } else {
      out.line(lines[i]);
    }
  }
}

function isProgress(line: string): bool {
  for (let i = 0; i < PROGRESS.length; i++) {
    if (line.startsWith(PROGRESS[i])) return !mentionsTrouble(line.toLowerCase());
  }
  return false;
}

function mentionsTrouble(line: string): bool {
  for (let i = 0; i < TROUBLE.length; i++) {
    if (line.includes(TROUBLE[i])) return true;
  }
  return false;
}

run(filter);
