version: "2"
linters:
  enable: [misspell, unconvert, unparam]
  settings:
    errcheck:
      exclude-functions:
        # These return a fault that is already recorded, so that a hint can be added to it.
        - (*cachetool/internal/base/fault.Fault).WithHint
        - (*cachetool/internal/base/fault.Fault).WithCode
        - (*cachetool/internal/base/yamldoc.Reader).Fail
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
