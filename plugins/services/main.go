// Command services condenses the output of clients for remote services: gh,
// docker, kubectl, aws, terraform, psql, curl and wget.
package main

import (
	"github.com/wtk-project/wtk/plugins/internal/logfold"
	"github.com/wtk-project/wtk/sdk"
)

var filter = sdk.ByName(map[string]sdk.Filter{
	"aws":              compactJSON,
	"aws-s3":           awsS3,
	"container-logs":   containerLogs,
	"curl":             curl,
	"docker-build":     dockerBuild,
	"docker-compose":   dockerCompose,
	"docker-inspect":   compactJSON,
	"docker-table":     tables,
	"docker-transfer":  dockerTransfer,
	"gh-api":           compactJSON,
	"gh-checks":        ghChecks,
	"gh-diff":          ghDiff,
	"gh-list":          ghList,
	"gh-run":           ghRun,
	"gh-view":          ghView,
	"kubectl-apply":    kubectlApply,
	"kubectl-describe": kubectlDescribe,
	"kubectl-get":      tables,
	"psql":             psql,
	"terraform":        terraform,
	"wget":             wget,
})

func main() { sdk.Main(filter) }

func containerLogs(in sdk.Input, out *sdk.Output) { logfold.Fold(in.Lines(), out) }

// at gives lines[i], or "" outside them.
func at(lines []string, i int) string {
	if i < 0 || i >= len(lines) {
		return ""
	}
	return lines[i]
}
