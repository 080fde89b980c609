// A mock host: host.mts AGENT PLUGIN OUTPUT reports a failed `go test` to the plugin, and prints the result as the model would get it.
// With CALLER=script, a program of the model's has made the call.
import { readFileSync } from "node:fs"

type Handler = (...args: unknown[]) => Promise<any>

const [agent, path, outputFile]: string[] = process.argv.slice(2)
const plugin = (await import(path)).default
const output: string = readFileSync(outputFile, "utf8")
const command = "go test -v ./..."
const scripted = process.env.CALLER === "script"
const handlers: Record<string, Handler> = {}
const api = {
  on: (name: string, handler: Handler): Handler => (handlers[name] = handler),
  registerAgentToolResultMiddleware: (handler: Handler): Handler => (handlers.result = handler),
}

const hosts: Record<string, () => Promise<string>> = {
  async kilo() {
    const result = { output, metadata: { exit: 1 } }
    await (await plugin.server({ directory: process.cwd() }))["tool.execute.after"]({ tool: "bash", callID: scripted ? "call_1/1" : "call_1", args: { command } }, result)
    return `${result.output}exit ${result.metadata.exit}`
  },
  async pi() {
    plugin(api)
    const event = { toolName: "bash", parentToolCallId: scripted ? "call_1" : undefined, input: { command }, isError: true, content: [{ type: "text", text: `${output}\n\nCommand exited with code 1` }] }
    return ((await handlers.tool_result(event, { cwd: process.cwd() })) ?? event).content[0].text.replace("\n\nCommand exited with code", "exit")
  },
  async amp() {
    plugin(api)
    const event = { tool: "Bash", status: "done", input: { cmd: command }, output: { output, exitCode: 1 } }
    const result = ((await handlers["tool.result"](event)) ?? event).output
    return `${result.output}exit ${result.exitCode}`
  },
  async openclaw() {
    plugin.register(api)
    const aggregated = `${output}\n\n(Command exited with code 1)`
    const result = { content: [{ type: "text", text: aggregated }], details: { status: "completed", exitCode: 1, aggregated } }
    const toolCallId = scripted ? "tool_search_code:call_1:exec:1" : "call_1"
    const reply = await handlers.result({ toolName: "exec", toolCallId, args: { command }, result })
    return (reply?.result ?? result).content[0].text.replace("\n\n(Command exited with code 1)", "exit 1")
  },
}
process.stdout.write(await hosts[agent]())
