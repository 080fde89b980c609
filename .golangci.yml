version: "2"
run:
  tests: true
  build-tags: [e2e]
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, nolintlint, unconvert, usestdlibvars, wastedassign]
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
