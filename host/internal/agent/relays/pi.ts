type Block = { type: string; text?: string; id?: string; name?: string; arguments?: { command?: string } }
type Message = { role: string; timestamp: number; toolCallId?: string; content?: Block[] }
type Result = {
  toolName: string
  parentToolCallId?: string
  input: { command?: string }
  content: Block[]
  structuredContent?: unknown
  isError: boolean
  details?: { fullOutputPath?: string }
}
type Session = { cwd?: string; sessionManager?: { getSessionId?(): string } }
type Pi = { on(name: string, handler: (event: any, session?: Session) => unknown): void }

/** Returns the tool results that the model reads in these messages, since the last compaction. */
function resultsIn(messages: Message[]): { line?: string; output: string }[] {
  const compacted = messages.findLast(({ role }) => role === "compactionSummary")?.timestamp ?? 0
  const lines = new Map<string | undefined, string | undefined>()
  const results = []
  for (const { role, timestamp, toolCallId, content = [] } of messages) {
    if (role === "assistant") {
      for (const call of content) lines.set(call.id, call.name === "bash" ? call.arguments?.command : undefined)
    } else if (role === "toolResult" && timestamp > compacted) {
      results.push({ line: lines.get(toolCallId), output: content.map(({ text }) => text ?? "").join("") })
    }
  }
  return results
}

export default function (pi: Pi): void {
  let sent: Message[] = []
  pi.on("context", ({ messages }: { messages: Message[] }) => {
    sent = messages
  })
  pi.on("before_agent_start", ({ systemPrompt }: { systemPrompt: string }) =>
    note ? { systemPrompt: `${systemPrompt}\n\n${note}` } : undefined,
  )
  pi.on("tool_result", async (result: Result, session) => {
    const { toolName, input, content, structuredContent, isError, details } = result
    const calledByScript = result.parentToolCallId !== undefined
    if (toolName !== "bash" || calledByScript || content.length !== 1) return undefined
    const whole = content[0].text ?? ""
    // A failure's status is only in its last line. One that timed out has none, and is left alone.
    const status = isError ? /\n\nCommand exited with code (\d+)$/.exec(whole) : undefined
    if (status === null) return undefined
    const shown = await condense({
      command: input.command,
      cwd: session?.cwd,
      session: session?.sessionManager?.getSessionId?.(),
      output: whole.slice(0, status?.index),
      exit: Number(status?.[1] ?? 0),
      outputPath: details?.fullOutputPath,
      context: newestShellResults(resultsIn(sent), recentWindow), // another extension may clear old results
    })
    if (shown === undefined) return undefined
    return { content: [{ type: "text", text: shown + (status?.[0] ?? "") }], structuredContent }
  })
}
