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
    # Imports run one way, as in docs/architecture.md. Tests may reach further.
    depguard:
      rules:
        pure-games:
          files: ["**/game/**/*.go", "**/game/*.go", "**/internal/text/*.go", "!$test"]
          list-mode: strict
          allow:
            - bytes$
            - crypto/sha256$
            - embed$
            - cmp$
            - encoding/binary$
            - encoding/json$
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
            - golang.org/x/text/unicode/norm$
            - github.com/pelletier/go-toml/v2
            - github.com/recess/recess/game
            - github.com/recess/recess/internal/text$
        one-generator:
          files: ["!**/game/dice.go", "!$test"]
          deny: [{pkg: math/rand, desc: use game.Dice}]
        # The bottom layer knows only the games.
        basics:
          files:
            - "**/internal/model/*.go"
            - "**/internal/files/*.go"
            - "**/internal/code/*.go"
            - "**/internal/quota/*.go"
            - "**/internal/autosave/*.go"
            - "**/internal/form/*.go"
            - "**/internal/gamemap/*.go"
            - "**/internal/sheet/*.go"
            - "**/internal/class/roster/*.go"
            - "**/internal/class/swiss/*.go"
            - "!$test"
          list-mode: lax
          deny:
            - pkg: github.com/recess/recess/
            - pkg: charm.land
          allow:
            - github.com/recess/recess/game
            - github.com/recess/recess/internal/text$
        # The store holds SQL, and knows no game.
        store:
          files:
            - "**/internal/store/*.go"
            - "!$test"
          list-mode: lax
          deny:
            - pkg: github.com/recess/recess/
            - pkg: charm.land
          allow:
            - github.com/recess/recess/game$
            - github.com/recess/recess/internal/model$
            - github.com/recess/recess/internal/text$
        catalog:
          files:
            - "**/internal/catalog/*.go"
            - "!$test"
          list-mode: lax
          deny:
            - pkg: github.com/recess/recess/
            - pkg: charm.land
          allow:
            - github.com/recess/recess/game
            - github.com/recess/recess/internal/text$
            - github.com/recess/recess/internal/files$
            - github.com/recess/recess/internal/code$
            - github.com/recess/recess/internal/quota$
            - github.com/recess/recess/internal/autosave$
            - github.com/recess/recess/internal/form$
            - github.com/recess/recess/internal/gamemap$
            - github.com/recess/recess/internal/model$
        records-and-accounts:
          files:
            - "**/internal/record/*.go"
            - "**/internal/review/*.go"
            - "**/internal/account/*.go"
            - "**/internal/tour/*.go"
            - "!$test"
          list-mode: lax
          deny:
            - pkg: github.com/recess/recess/
            - pkg: charm.land
          allow:
            - github.com/recess/recess/game
            - github.com/recess/recess/internal/text$
            - github.com/recess/recess/internal/files$
            - github.com/recess/recess/internal/code$
            - github.com/recess/recess/internal/quota$
            - github.com/recess/recess/internal/autosave$
            - github.com/recess/recess/internal/form$
            - github.com/recess/recess/internal/gamemap$
            - github.com/recess/recess/internal/model$
            - github.com/recess/recess/internal/catalog$
        match:
          files:
            - "**/internal/match/*.go"
            - "**/internal/learn/*.go"
            - "!$test"
          list-mode: lax
          deny:
            - pkg: github.com/recess/recess/
            - pkg: charm.land
          allow:
            - github.com/recess/recess/game
            - github.com/recess/recess/internal/text$
            - github.com/recess/recess/internal/files$
            - github.com/recess/recess/internal/code$
            - github.com/recess/recess/internal/quota$
            - github.com/recess/recess/internal/autosave$
            - github.com/recess/recess/internal/form$
            - github.com/recess/recess/internal/gamemap$
            - github.com/recess/recess/internal/model$
            - github.com/recess/recess/internal/catalog$
            - github.com/recess/recess/internal/review$
        services:
          files:
            - "**/internal/history/*.go"
            - "**/internal/progress/*.go"
            - "**/internal/class/*.go"
            - "**/internal/care/*.go"
            - "**/internal/workshop/*.go"
            - "!$test"
          list-mode: lax
          deny:
            - pkg: github.com/recess/recess/
            - pkg: charm.land
          allow:
            - github.com/recess/recess/game
            - github.com/recess/recess/internal/text$
            - github.com/recess/recess/internal/files$
            - github.com/recess/recess/internal/code$
            - github.com/recess/recess/internal/quota$
            - github.com/recess/recess/internal/autosave$
            - github.com/recess/recess/internal/form$
            - github.com/recess/recess/internal/gamemap$
            - github.com/recess/recess/internal/model$
            - github.com/recess/recess/internal/catalog$
            - github.com/recess/recess/internal/review$
            - github.com/recess/recess/internal/record$
            - github.com/recess/recess/internal/account$
            - github.com/recess/recess/internal/match$
            - github.com/recess/recess/internal/tour$
            - github.com/recess/recess/internal/learn$
            - github.com/recess/recess/internal/class
        front-end-support:
          files:
            - "**/internal/visit/*.go"
            - "**/internal/menu/*.go"
            - "!$test"
          list-mode: lax
          deny:
            - pkg: github.com/recess/recess/
            - pkg: charm.land
          allow:
            - github.com/recess/recess/game
            - github.com/recess/recess/internal/text$
            - github.com/recess/recess/internal/files$
            - github.com/recess/recess/internal/code$
            - github.com/recess/recess/internal/quota$
            - github.com/recess/recess/internal/autosave$
            - github.com/recess/recess/internal/form$
            - github.com/recess/recess/internal/gamemap$
            - github.com/recess/recess/internal/model$
            - github.com/recess/recess/internal/catalog$
            - github.com/recess/recess/internal/review$
            - github.com/recess/recess/internal/account$
            - github.com/recess/recess/internal/match$
            - github.com/recess/recess/internal/tour$
            - github.com/recess/recess/internal/learn$
            - github.com/recess/recess/internal/history$
            - github.com/recess/recess/internal/progress$
            - github.com/recess/recess/internal/visit$
            - github.com/recess/recess/internal/workshop$
            - github.com/recess/recess/internal/class$
        plain-and-server:
          files:
            - "**/internal/plain/*.go"
            - "**/internal/server/*.go"
            - "!$test"
          list-mode: lax
          deny:
            - pkg: github.com/recess/recess/
            - pkg: charm.land
          allow:
            - github.com/recess/recess/game
            - github.com/recess/recess/internal/text$
            - github.com/recess/recess/internal/files$
            - github.com/recess/recess/internal/code$
            - github.com/recess/recess/internal/quota$
            - github.com/recess/recess/internal/autosave$
            - github.com/recess/recess/internal/form$
            - github.com/recess/recess/internal/gamemap$
            - github.com/recess/recess/internal/model$
            - github.com/recess/recess/internal/catalog$
            - github.com/recess/recess/internal/review$
            - github.com/recess/recess/internal/match$
            - github.com/recess/recess/internal/tour$
            - github.com/recess/recess/internal/learn$
            - github.com/recess/recess/internal/visit$
            - github.com/recess/recess/internal/menu$
            - github.com/recess/recess/internal/workshop$
            - github.com/recess/recess/internal/class$
        # Remote drawing serves any model, and frames serve any kind of client.
        remote-drawing:
          files:
            - "**/internal/server/remote/*.go"
            - "**/internal/frame/*.go"
            - "!$test"
          list-mode: lax
          deny:
            - pkg: github.com/recess/recess/
          allow:
            - github.com/recess/recess/internal/frame$
            - github.com/recess/recess/internal/terminal$
            - github.com/recess/recess/internal/text$
        # The two ways in know nothing of each other.
        ssh:
          files: ["**/internal/server/sshd/*.go"]
          deny: [{pkg: github.com/recess/recess/internal/server/web}]
        web:
          files: ["**/internal/server/web/*.go"]
          deny: [{pkg: github.com/recess/recess/internal/server/sshd}]
        # Drawing knows no game, and a board cannot reach an account.
        drawing:
          files:
            - "**/ui/internal/draw/*.go"
            - "**/ui/internal/keys/*.go"
            - "**/ui/internal/art/*.go"
            - "!$test"
          list-mode: lax
          deny:
            - pkg: github.com/recess/recess/
            - pkg: charm.land
          allow:
            - github.com/recess/recess/internal/text$
            - github.com/recess/recess/internal/frame$
            - github.com/recess/recess/ui/internal/draw$
            - charm.land/bubbles
            - charm.land/bubbletea
            - charm.land/lipgloss
        boards:
          files:
            - "**/ui/internal/board/*.go"
            - "!$test"
          list-mode: lax
          deny:
            - pkg: github.com/recess/recess/
            - pkg: charm.land
          allow:
            - github.com/recess/recess/game
            - github.com/recess/recess/internal/text$
            - github.com/recess/recess/ui/internal/draw$
            - github.com/recess/recess/ui/internal/keys$
            - github.com/recess/recess/ui/internal/art$
            - github.com/recess/recess/internal/catalog$
            - charm.land/bubbles
            - charm.land/bubbletea
        below-the-server:
          files:
            - "**/ui/*.go"
            - "!$test"
          deny:
            - pkg: github.com/recess/recess/internal/server
            - pkg: github.com/recess/recess/internal/plain
            - pkg: github.com/recess/recess/internal/cli
        # Everybody else declares the few methods that they need.
        who-names-the-store:
          files:
            - "$all"
            - "!**/internal/cli/*.go"
            - "!**/internal/backup/*.go"
            - "!**/ui/ui.go"
            - "!$test"
          deny:
            - pkg: github.com/recess/recess/internal/store
        # Only these may know one game from another. Visit and server pass castle kits on.
        who-names-a-game:
          files:
            - "$all"
            - "!**/game/**"
            - "!**/internal/catalog/*.go"
            - "!**/ui/internal/board/*.go"
            - "!**/internal/plain/words*.go"
            - "!**/internal/gamemap/*.go"
            - "!**/internal/learn/*.go"
            - "!**/internal/tour/*.go"
            - "!**/internal/workshop/*.go"
            - "!**/internal/cli/solve.go"
            - "!**/internal/cli/balance.go"
            - "!**/internal/visit/*.go"
            - "!**/internal/server/server.go"
            - "!$test"
          deny:
            - pkg: github.com/recess/recess/game/
  exclusions:
    rules:
      - path: internal/store/migrate\.go
        linters: [forbidigo]
      - path: _test\.go
        linters: [gocognit]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
