// Written by wtk init, which also removes it. It relays tool results to wtk and changes no command.
import { execFile } from "node:child_process"
import { resolve } from "node:path"

/** @type {string[]} */
const hook = $HOOK
/** @type {string} */
const note = $NOTE

/**
 * Gives wtk's reply, which is empty whatever goes wrong.
 * @param {object} event
 * @returns {Promise<Record<string, any>>}
 */
const ask = (event) =>
  new Promise((done, fail) => {
    const options = { timeout: 30_000, maxBuffer: 64 << 20 }
    const child = execFile(hook[0], hook.slice(1), options, (error, stdout) => (error ? fail(error) : done(stdout)))
    child.stdin?.on("error", fail).end(JSON.stringify(event))
  })
    .then(JSON.parse)
    .catch(() => ({}))

/** @param {{ directory: string }} project */
const server = async ({ directory }) => {
  /** @type {unknown} */
  let rules
  return {
    config: async (/** @type {any} */ config) => {
      rules = config.permission?.bash
    },
    "experimental.chat.system.transform": async (/** @type {unknown} */ _, /** @type {{ system: string[] }} */ output) => {
      if (note && !output.system.includes(note)) output.system.push(note)
    },
    // The user's rules cannot see a command that is handed to wtk.
    "tool.execute.before": async (/** @type {{ tool: string }} */ { tool }, /** @type {{ args: any }} */ { args }) => {
      if (tool !== "bash" || !/[wr]tk/.test(args.command)) return
      const { refusal } = await ask({ event: "before", tool, args, rules, cwd: directory })
      if (refusal) throw new Error(refusal)
    },
    "tool.execute.after": async (/** @type {{ tool: string, args: any }} */ { tool, args }, /** @type {object} */ output) => {
      const cwd = resolve(directory, String(args?.workdir ?? "."))
      if (output) Object.assign(output, await ask({ event: "after", tool, args, output, cwd }))
    },
  }
}

export default { id: "wtk", server }
