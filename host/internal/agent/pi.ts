type Result = { toolName: string; input: { command?: string }; content: Block[]; isError: boolean; details?: { fullOutputPath?: string } }
type Pi = { on(name: "tool_result", handler: (event: Result, context?: { cwd?: string }) => Promise<{ content: Block[] } | undefined>): void }

export default function (pi: Pi): void {
  pi.on("tool_result", async ({ toolName, input, content, isError, details }, context) => {
    if (toolName !== "bash" || content.length !== 1) return undefined
    const whole = content[0].text ?? ""
    // A failure's status is only in its last line. One that timed out has none, and is left alone.
    const status = isError ? /\n\nCommand exited with code (\d+)$/.exec(whole) : undefined
    if (status === null) return undefined
    const output = whole.slice(0, status?.index)
    const shown = await condense({ command: input.command, cwd: context?.cwd, output, exit: Number(status?.[1] ?? 0), outputPath: details?.fullOutputPath })
    return shown === undefined ? undefined : { content: [{ type: "text", text: shown + (status?.[0] ?? "") }] }
  })
}
