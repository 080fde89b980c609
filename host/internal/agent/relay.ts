// Written by wtk init, which also removes it. It relays shell output to wtk and changes no command.
import { spawn } from "node:child_process"
import { text } from "node:stream/consumers"

const hook: string[] = $HOOK

type Block = { type: string; text?: string }
type Run = { command: unknown; cwd: unknown; output: unknown; exit: unknown; outputPath?: string }

/** Gives the text to show for a finished command, or undefined to leave it, as when anything goes wrong. */
async function condense({ command, cwd, output, exit, outputPath }: Run): Promise<string | undefined> {
  if (typeof output !== "string") return undefined
  const metadata = { exit, outputPath, truncated: outputPath !== undefined }
  try {
    const child = spawn(hook[0], hook.slice(1), { stdio: ["pipe", "pipe", "ignore"], signal: AbortSignal.timeout(30_000) }).on("error", () => {})
    child.stdin.on("error", () => {}).end(JSON.stringify({ event: "after", tool: "bash", cwd, args: { command }, output: { output, metadata } }))
    return JSON.parse(await text(child.stdout)).output
  } catch {
    return undefined
  }
}

