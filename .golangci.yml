version: "2"
run:
  build-tags: [e2e, bench]
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - exhaustive
    - gocritic
    - intrange
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        # Closing what was only read or appended to, and removing scratch files.
        - (*os.File).Close
        - (io.Closer).Close
        - os.RemoveAll
        # These write to memory.
        - fmt.Fprintf(hash.Hash)
        - fmt.Fprintln(*text/tabwriter.Writer)
    exhaustive:
      default-signifies-exhaustive: true
formatters:
  enable: [gofmt, goimports]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
