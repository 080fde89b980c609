/** The most bytes of earlier results that a result may refer to. */
const wholeWindow = 1 << 20
/** The same where old results may be cleared later. It is half of what OpenCode's pruning spares. */
const recentWindow = 80_000

/**
 * Returns the shell results among the newest results that fit in a window, oldest first.
 * @param {Earlier[]} results of every tool, oldest first
 * @param {number} window in bytes
 * @returns {Earlier[]}
 */
function newestShellResults(results, window) {
  let start = results.length
  while (start > 0 && (window -= Buffer.byteLength(results[start - 1].output)) >= 0) start--
  return results.slice(start).filter(({ line }) => typeof line === "string")
}

