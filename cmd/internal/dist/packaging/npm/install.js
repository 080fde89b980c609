// Puts the native binary in the launcher's place, so that the command starts without Node. It downloads nothing.
"use strict"

const { execFileSync } = require("node:child_process")
const fs = require("node:fs")
const path = require("node:path")
const { nativePath, program } = require("./native.js")

// Windows' shims and Yarn give the file to Node whatever it holds.
const mustStayScript = process.platform === "win32" || /^yarn\//.test(process.env.npm_config_user_agent ?? "")

try {
  const native = nativePath()
  // This shows that it runs here, and lets it upgrade the copy that hooks run.
  execFileSync(native, ["--version"], { stdio: ["ignore", "ignore", "inherit"] })
  if (!mustStayScript) replaceLauncher(native)
} catch (error) {
  console.error(`${program}: ${error.message}`)
  process.exit(1)
}

/** @param {string} native */
function replaceLauncher(native) {
  const launcher = path.join(__dirname, "bin", program)
  const staged = `${launcher}.new`
  try {
    fs.linkSync(native, staged)
    fs.renameSync(staged, launcher)
    fs.rmSync(staged, { force: true }) // a rename onto a link to the same file leaves both
  } catch {
    // The launcher works too, as on a file system without hard links.
  }
}
