version: "2"

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - forbidigo
    - gocognit
    - gocritic
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    gocognit:
      min-complexity: 25
    misspell:
      ignore-rules: [mould]
    forbidigo:
      forbid:
        - pattern: ^time\.Sleep$
          msg: wait for the thing itself
    # Imports run one way: cli > server > ui, plain > match > review, record > store > catalog > game.
    depguard:
      rules:
        pure-games:
          files: ["**/game/**/*.go", "**/game/*.go", "**/internal/text/*.go", "!$test"]
          list-mode: strict
          allow:
            - bytes$
            - crypto/sha256$
            - embed$
            - encoding/binary$
            - errors$
            - fmt$
            - iter$
            - math$
            - math/bits$
            - math/rand/v2$
            - regexp$
            - slices$
            - strconv$
            - strings$
            - sync
            - unicode
            - golang.org/x/text/encoding
            - github.com/pelletier/go-toml/v2$
            - github.com/recess/recess/game
            - github.com/recess/recess/internal/text$
        one-generator:
          files: ["!**/game/dice.go", "!$test"]
          deny: [{pkg: math/rand, desc: use game.Dice}]
        catalog:
          files: ["**/internal/catalog/*.go"]
          deny: [{pkg: github.com/recess/recess/internal/store}]
        below-match:
          files: ["**/internal/catalog/*.go", "**/internal/store/*.go", "**/internal/record/*.go", "**/internal/review/*.go"]
          deny: [{pkg: github.com/recess/recess/internal/match}]
        below-front-ends:
          files: ["**/internal/catalog/*.go", "**/internal/store/*.go", "**/internal/record/*.go", "**/internal/review/*.go", "**/internal/match/*.go", "**/internal/plain/*.go"]
          deny: [{pkg: github.com/recess/recess/ui}, {pkg: charm.land}]
        below-server:
          files: ["!**/internal/cli/*.go", "!**/internal/e2e/*.go"]
          deny: [{pkg: github.com/recess/recess/internal/server}]
  exclusions:
    rules:
      - path: internal/store/migrate\.go
        linters: [forbidigo]
      - path: _test\.go
        linters: [gocognit]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
