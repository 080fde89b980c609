// $MARK
// Relays each shell call of Claude Code's, and its result, to wtk. It decides nothing and changes no command.
// If wtk is missing or fails, the result stays as it is.

const HOOK = $HOOK
const CONTEXT_RESULTS = $CONTEXT_RESULTS
const CONTEXT_BYTES = $CONTEXT_BYTES
// A call whose result goes to a script is never appended, so the oldest are dropped.
const MAX_OPEN_CALLS = 64

/** @typedef {import("claude-code").ApiMessage} Message */
/** @typedef {{command: string, result?: unknown}} Call */

/**
 * Sends an event to wtk, and returns its reply.
 * @param {any} $
 * @param {object} event
 * @returns {Promise<{text?: string}>}
 */
async function relay($, event) {
  const stdin = JSON.stringify({ ...event, session_id: await $.session.id(), cwd: await $.session.cwd() })
  const { stdout } = await $.process.run(HOOK, { stdin })
  return stdout ? JSON.parse(stdout) : {}
}

/**
 * Returns the text of a tool result.
 * @param {{content?: string | {text?: string}[]}} block
 * @returns {string}
 */
function textOf({ content = "" }) {
  return typeof content === "string" ? content : content.map((part) => part.text ?? "").join("\n")
}

/**
 * Returns the newest shell results that the model had read when it made a call, oldest first.
 * Those of the same turn are left out, since Claude Code may still cut them to a shared budget.
 * @param {Message[]} messages
 * @param {string} id
 * @returns {{line: string, output: string}[]}
 */
function resultsBefore(messages, id) {
  const turn = messages.findLastIndex((message) => message.content.some((block) => block.id === id))
  const blocks = messages.slice(0, Math.max(turn, 0)).flatMap((message) => message.content)
  const lines = new Map(blocks.filter((block) => block.name === "Bash").map((block) => [block.id, block.input.command]))
  const results = []
  let size = 0
  for (const block of blocks.filter(({ type }) => type === "tool_result").slice(-CONTEXT_RESULTS).reverse()) {
    if (!lines.has(block.tool_use_id)) continue
    const output = textOf(block)
    if ((size += new TextEncoder().encode(output).length) > CONTEXT_BYTES) break
    results.unshift({ line: lines.get(block.tool_use_id), output })
  }
  return results
}

/**
 * Returns a tool result as the model should read it.
 * @param {any} $
 * @param {any} block
 * @param {Call} call
 * @param {string | undefined} agentId
 * @returns {Promise<object>}
 */
async function condensed($, block, call, agentId) {
  const messages = await $.session.messages({ as: "api", agentId, last: 2 * CONTEXT_RESULTS + 2 }).catch(() => [])
  const { text } = await relay($, {
    hook_event_name: "ModResult",
    tool_use_id: block.tool_use_id,
    tool_input: { command: call.command },
    tool_response: call.result,
    text: typeof block.content === "string" ? block.content : undefined,
    is_error: block.is_error,
    max_chars: await $.settings.read({ key: "bashOutputMaxChars" }).catch(() => undefined),
    earlier: Array.isArray(messages) ? resultsBefore(messages, block.tool_use_id) : [],
  })
  return text === undefined ? block : { ...block, content: text }
}

/** @type {import("claude-code").Register} */
export function register(on) {
  /** @type {Map<string, Call>} */
  const calls = new Map()
  // In Code Mode nothing tells a script's call from the model's, and a script can outlive its turn.
  let hasRunScript = false

  on("tool.call", { tool: "REPL" }, ($, e, next) => {
    hasRunScript = true
    return next(e)
  })

  on("tool.call", { tool: "Bash" }, async ($, e, next) => {
    const { tool, tool_use_id, agentId, ...input } = e
    const call = { command: input.command }
    calls.set(tool_use_id, call)
    if (calls.size > MAX_OPEN_CALLS) calls.delete(calls.keys().next().value)
    // The answer is for the main conversation, and a subagent may have rules of its own.
    const check = agentId ? undefined : await $.tool.check({ tool, input }).catch(() => undefined)
    const for_program = hasRunScript || next.origin.plugin !== "engine"
    await relay($, { hook_event_name: "ModCall", tool_use_id, tool_input: input, check, for_program }).catch(() => {})
    const done = await next(e)
    call.result = done.isError ? undefined : done.result
    return done
  })

  // Only here is the line as it runs, after any hook has rewritten it.
  on("tool.run", { tool: "Bash" }, ($, e, next) => {
    const call = calls.get(e.tool_use_id)
    if (call) call.command = e.command
    return next(e)
  })

  on("session.append", { door: "tool-result" }, async ($, e, next) => {
    const content = []
    for (const block of e.message.content) {
      const call = calls.get(block.tool_use_id)
      calls.delete(block.tool_use_id)
      content.push(call ? await condensed($, block, call, e.agentId).catch(() => block) : block)
    }
    return next({ ...e, message: { ...e.message, content } })
  })
}
