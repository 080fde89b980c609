"use strict"

const { name } = require("./package.json")

/** The name of the command: wtk or wtk-oss. */
const program = name.split("/")[1]

/**
 * Returns the path of the native binary, or throws an error that says how to get it.
 * @returns {string}
 */
function nativePath() {
  const platform = `${process.platform}-${process.arch}`
  const dependency = `${name}-${platform}`
  if (!(dependency in require("./package.json").optionalDependencies)) {
    throw new Error(`there is no build for ${platform}; build it from source`)
  }
  try {
    return require.resolve(`${dependency}/bin/${program}${process.platform === "win32" ? ".exe" : ""}`)
  } catch {
    throw new Error(`${dependency} is not installed; install ${name} again, without --omit=optional`)
  }
}

module.exports = { nativePath, program }
