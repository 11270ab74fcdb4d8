CREATE TABLE classes (
    id    INTEGER PRIMARY KEY AUTOINCREMENT,
    name  TEXT NOT NULL,
    state TEXT NOT NULL -- its locks, tasks and tournament, as JSON of a bounded size
) STRICT;

-- Pupils and teachers are players, whose identities start with 'pupil:' and 'teacher:'.
ALTER TABLE players ADD COLUMN class   INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN code    TEXT    NOT NULL DEFAULT ''; -- the hash of a code that a teacher or the host has given
ALTER TABLE players ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;  -- from their class, which can be taken back
ALTER TABLE players ADD COLUMN banned  INTEGER NOT NULL DEFAULT 0;
CREATE UNIQUE INDEX players_by_code ON players (code) WHERE code != '';
DROP INDEX players_by_points;
CREATE INDEX players_by_points ON players (class, points DESC, id);

-- The class in which a game was played, and which of its tasks or tournament games it is. Each is 0 for none.
ALTER TABLE games ADD COLUMN class   INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN task    INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN fixture INTEGER NOT NULL DEFAULT 0;
CREATE INDEX set_games ON games (class) WHERE task != 0 OR fixture != 0;

-- Whose a seat was until they took the game out of their history, so that their name can still be deleted.
ALTER TABLE seats ADD COLUMN former INTEGER NOT NULL DEFAULT 0;
CREATE INDEX seats_by_former ON seats (former) WHERE former != 0;

-- What teachers and the host have changed in the last day, for a running server to follow.
CREATE TABLE notices (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    made   INTEGER NOT NULL,
    kind   TEXT    NOT NULL,
    class  INTEGER NOT NULL,
    player TEXT    NOT NULL, -- an identity
    other  TEXT    NOT NULL
) STRICT;

-- How players reached the server when it last ran, for the pupils' slips. It has one row.
CREATE TABLE addresses (ssh TEXT NOT NULL, web TEXT NOT NULL) STRICT;
INSERT INTO addresses VALUES ('', '');
