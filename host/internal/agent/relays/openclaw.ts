type Block = { type: string; text?: string }
type Result = { content: Block[]; details?: { status?: string; exitCode?: unknown; aggregated?: string; cwd?: string } }
type Call = { toolName: string; args: { command?: string }; cwd?: string; result: Result }
type OpenClaw = {
  registerAgentToolResultMiddleware(handler: (event: Call) => Promise<{ result: Result } | undefined>, options: { runtimes: string[] }): void
}

async function afterExec({ toolName, args, cwd, result }: Call): Promise<{ result: Result } | undefined> {
  const { content, details } = result
  if (toolName !== "exec" || details?.status !== "completed" || !details.aggregated || content.length !== 1) return undefined
  // Warnings and the status surround the output, and stay.
  const whole = content[0].text ?? ""
  const at = whole.indexOf(details.aggregated)
  if (at < 0) return undefined
  const shown = await condense({ command: args.command, cwd: details.cwd ?? cwd, output: details.aggregated, exit: details.exitCode })
  if (shown === undefined) return undefined
  return { result: { ...result, content: [{ type: "text", text: whole.slice(0, at) + shown + whole.slice(at + details.aggregated.length) }] } }
}

export default {
  id: "wtk",
  name: "wtk",
  register(api: OpenClaw): void {
    api.registerAgentToolResultMiddleware(afterExec, { runtimes: ["openclaw"] })
  },
}
