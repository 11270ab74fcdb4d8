-- A player's lessons, puzzles met and mistakes, and their workshop's kits, as JSON. Both are bounded in size.
ALTER TABLE players ADD COLUMN learning TEXT NOT NULL DEFAULT '{}';
ALTER TABLE players ADD COLUMN drafts   TEXT NOT NULL DEFAULT '[]';

-- The date of the daily whose game this is, if any.
ALTER TABLE games ADD COLUMN daily TEXT NOT NULL DEFAULT '';
CREATE INDEX daily_games ON games (daily) WHERE daily != '';

CREATE TABLE days (
    player   INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    date     TEXT    NOT NULL,
    puzzle   TEXT    NOT NULL, -- '', 'solved' or 'missed'
    picks    TEXT    NOT NULL, -- a mark for each; empty until the game is graded
    accuracy INTEGER NOT NULL,
    assisted INTEGER NOT NULL,
    PRIMARY KEY (player, date)
) STRICT, WITHOUT ROWID;
CREATE INDEX days_by_date ON days (date);
