type Result = { tool: string; status: string; input: Record<string, unknown>; output?: { output?: unknown; exitCode?: unknown } }
type Amp = { on(name: "tool.result", handler: (event: Result) => Promise<Pick<Result, "status" | "output"> | undefined>): void }

export default function (amp: Amp): void {
  amp.on("tool.result", async ({ tool, status, input, output }) => {
    if (status !== "done" || !["Bash", "shell_command"].includes(tool)) return undefined
    const shown = await condense({ command: input.cmd ?? input.command, cwd: input.cwd ?? input.workdir, output: output?.output, exit: output?.exitCode })
    return shown === undefined ? undefined : { status, output: { ...output, output: shown } }
  })
}
