-- Times are Unix milliseconds. Seats count from 0, and -1 is Chance.

CREATE TABLE players (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    identity    TEXT    NOT NULL UNIQUE, -- 'local', 'key:' or 'guest:' and a hash
    seen        INTEGER NOT NULL,
    name        TEXT    NOT NULL DEFAULT '',
    theme       TEXT    NOT NULL DEFAULT 'auto',
    still       INTEGER NOT NULL DEFAULT 0, -- no animation
    level       INTEGER NOT NULL DEFAULT 1, -- the last opponent
    castles     INTEGER NOT NULL DEFAULT 0, -- career
    beaten      INTEGER NOT NULL DEFAULT 0,
    puzzles     INTEGER NOT NULL DEFAULT 0,
    daily       TEXT    NOT NULL DEFAULT '', -- the date of the last daily puzzle solved
    daily_run   INTEGER NOT NULL DEFAULT 0,
    streak      INTEGER NOT NULL DEFAULT 0, -- derived, like tallies
    best_streak INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE games (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    game     TEXT    NOT NULL,
    rules    INTEGER NOT NULL,
    setup    TEXT    NOT NULL, -- JSON
    seed     INTEGER NOT NULL,
    ranked   INTEGER NOT NULL, -- default setup, unchosen seed
    imported INTEGER NOT NULL,
    stage    INTEGER NOT NULL,
    room     TEXT,
    started  INTEGER NOT NULL,
    updated  INTEGER NOT NULL,
    assisted INTEGER NOT NULL,
    undos    INTEGER NOT NULL,
    finished INTEGER NOT NULL,
    turns    INTEGER NOT NULL,
    picks    INTEGER NOT NULL,
    revision INTEGER NOT NULL  -- counts saves, to catch a stale window
) STRICT;
CREATE INDEX games_by_start ON games (started);
CREATE UNIQUE INDEX live_rooms ON games (room) WHERE room IS NOT NULL AND NOT finished;

CREATE TABLE seats (
    game     INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat     INTEGER NOT NULL,
    player   INTEGER REFERENCES players ON DELETE SET NULL,
    name     TEXT    NOT NULL, -- empty while a room's seat is open
    level    INTEGER NOT NULL, -- 0 for a person
    gone     TEXT    NOT NULL,
    status   TEXT    NOT NULL,
    opponent INTEGER NOT NULL, -- the level played against; 0 for people
    played   INTEGER NOT NULL DEFAULT 0, -- the last save while unfinished, to find the latest at once
    counted  INTEGER,          -- its place among the player's ranked results
    PRIMARY KEY (game, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player, game);
CREATE INDEX unfinished_seats ON seats (player, played, game) WHERE status = 'unfinished';
CREATE INDEX counted_seats ON seats (player, counted) WHERE counted IS NOT NULL;

CREATE TABLE moves (
    game   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    seat   INTEGER NOT NULL,
    move   TEXT    NOT NULL,
    PRIMARY KEY (game, number)
) STRICT, WITHOUT ROWID;

-- Derived from the counted seats, so that statistics cost the same for any
-- number of games. Deleting a game works them out afresh.
CREATE TABLE tallies (
    player   INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game     TEXT    NOT NULL,
    opponent INTEGER NOT NULL,
    won      INTEGER NOT NULL,
    lost     INTEGER NOT NULL,
    drawn    INTEGER NOT NULL,
    PRIMARY KEY (player, game, opponent)
) STRICT, WITHOUT ROWID;
