version: "2"

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - asasalint
    - bidichk
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - forbidigo
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - makezero
    - mirror
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - usetesting
    - wastedassign
  exclusions:
    presets: [std-error-handling]
    rules:
      # A receiver may take the name that its formula gives it.
      - linters: [revive]
        text: receiver-naming
      # Only programs print or exit.
      - linters: [forbidigo]
        path: ^cmd/|^golden/peers/|/gen/|_test\.go$
      - linters: [revive]
        path: _test\.go$
        text: dot-imports
  settings:
    forbidigo:
      forbid:
        - pattern: ^(fmt\.Print.*|print|println|os\.(Exit|Stdout|Stderr)|log\.(Print|Fatal).*)$
          msg: a library returns values and errors
    gocritic:
      disabled-checks: [argOrder] # it takes strings.Contains("+-", sign) for a slip
    modernize:
      disable: [slicesbackward] # the kernels count down by index
    # Imports run one way: cmd, properties, ledger, verify, formula, the models, bignum.
    # Each rule lists the packages of ours that its files may import; $ ends an exact path.
    depguard:
      rules:
        limb:
          files: ["**/bignum/internal/**", "!$test"]
          list-mode: lax
          deny: &ours [{ pkg: specverify, desc: imports run one way }]
        bignum:
          files: ["**/bignum/*.go", "!$test"]
          list-mode: lax
          allow: [specverify/bignum/internal/limb]
          deny: *ours
        num:
          files: ["**/bignum/num/**", "!$test"]
          list-mode: lax
          allow: [specverify/bignum$]
          deny: *ours
        series:
          files: ["**/bignum/series/**", "!$test"]
          list-mode: lax
          allow: [specverify/bignum$, specverify/bignum/num]
          deny: *ours
        calculus:
          files: ["**/bignum/calculus/**", "!$test"]
          list-mode: lax
          allow: [specverify/bignum$, specverify/bignum/num, specverify/bignum/series]
          deny: *ours
        special:
          files: ["**/bignum/special/**", "!$test"]
          list-mode: lax
          allow: [specverify/bignum]
          deny: *ours
        profiles:
          files: ["**/asymptotics/*.go", "!$test"]
          list-mode: lax
          allow: [specverify/bignum]
          deny: *ours
        models:
          files: ["**/asymptotics/*/**", "!$test"]
          list-mode: lax
          allow: [specverify/bignum, specverify/asymptotics$, specverify/asymptotics/internal]
          deny: *ours
        table:
          files: ["**/verify/table/**", "!$test"]
          list-mode: lax
          allow: [specverify/bignum]
          deny: *ours
        formula:
          files: ["**/verify/formula/**", "!$test"]
          list-mode: lax
          allow: [specverify/bignum, specverify/asymptotics, specverify/verify/table]
          deny: *ours
        prove:
          files: ["**/verify/prove/**", "!$test"]
          list-mode: lax
          allow: [specverify/bignum, specverify/verify/formula, specverify/verify/table]
          deny: *ours
        verify:
          files: ["**/verify/*.go", "!$test"]
          list-mode: lax
          allow: [specverify/bignum, specverify/verify/formula, specverify/verify/prove, specverify/verify/table]
          deny: *ours
        direct:
          files: ["**/verify/direct/**", "!$test"]
          list-mode: lax
          deny: *ours
        experiment:
          files: ["**/verify/experiment/**", "!$test"]
          list-mode: lax
          allow: [specverify/bignum, specverify/asymptotics, specverify/verify/experiment/dataset, specverify/verify/table]
          deny: *ours
        plot:
          files: ["**/verify/plot/**", "!$test"]
          list-mode: lax
          allow: [specverify/bignum, specverify/verify/table]
          deny: *ours
        figure:
          files: ["**/verify/figure/**", "!$test"]
          list-mode: lax
          allow: [specverify/bignum, specverify/asymptotics, specverify/verify/experiment, specverify/verify/formula, specverify/verify/plot, specverify/verify/table]
          deny: *ours
        report:
          files: ["**/verify/report/**", "!$test"]
          list-mode: lax
          allow: [specverify/bignum, specverify/verify$, specverify/verify/table]
          deny: *ours
        ledger:
          files: ["**/verify/ledger/**", "!$test"]
          list-mode: lax
          allow: [specverify/bignum, specverify/asymptotics, specverify/verify$, specverify/verify/direct, specverify/verify/experiment, specverify/verify/formula, specverify/verify/prove, specverify/verify/table]
          deny: *ours
        golden:
          files: ["**/golden/*.go", "!$test"]
          list-mode: lax
          allow: [specverify/bignum, specverify/verify/formula, specverify/verify/table]
          deny: *ours
        properties:
          files: ["**/properties/**", "!$test"]
          list-mode: lax
          allow: [specverify/bignum, specverify/asymptotics, specverify/verify]
          deny: *ours

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
  uniq-by-line: false
