#!/usr/bin/env node
// The launcher of @wtk-project's npm packages; wtk knows it by that name. It starts the native binary
// on Windows and where install scripts are off. Elsewhere install.js puts the binary in its place.
"use strict"

const { spawn } = require("node:child_process")
const { nativePath, program } = require("../native.js")

const NOT_STARTED = 127
const FORWARDED_SIGNALS = ["SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM"]

/** @param {Error} error */
function fail(error) {
  console.error(`${program}: ${error.message}`)
  process.exit(NOT_STARTED)
}

try {
  const child = spawn(nativePath(), process.argv.slice(2), { stdio: "inherit" })
  for (const signal of FORWARDED_SIGNALS) {
    // A Windows console signals the child itself, and kill() there would end it at once.
    process.on(signal, () => process.platform === "win32" || child.kill(signal))
  }
  child.on("error", fail)
  child.on("exit", (status, signal) => {
    if (!signal) process.exit(status)
    process.exitCode = 128 + require("node:os").constants.signals[signal] // for a signal that Node ignores
    process.removeAllListeners(signal)
    if (FORWARDED_SIGNALS.includes(signal)) process.kill(process.pid, signal)
  })
} catch (error) {
  fail(error)
}
