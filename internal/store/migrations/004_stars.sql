-- The setting that leaves the mouse to the terminal.
ALTER TABLE players ADD COLUMN no_mouse INTEGER NOT NULL DEFAULT 0;

-- A row for each star on a player's ladder. Deleting a game takes no star away.
CREATE TABLE stars (
    player   INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game     TEXT    NOT NULL,
    opponent INTEGER NOT NULL,
    number   INTEGER NOT NULL, -- 1 to 3
    won_in   INTEGER NOT NULL, -- the game that first earned it
    PRIMARY KEY (player, game, opponent, number)
) STRICT, WITHOUT ROWID;

-- The third star takes a review, which is too slow for a transaction. So a win
-- that might earn it is marked here until it has been graded.
ALTER TABLE seats ADD COLUMN ungraded INTEGER NOT NULL DEFAULT 0;
CREATE INDEX ungraded_seats ON seats (player, game) WHERE ungraded;

INSERT INTO stars
    SELECT s.player, g.game, s.opponent, 1, min(g.id) FROM seats s JOIN games g ON g.id = s.game
    WHERE s.status = 'won' AND s.opponent != 0 AND s.player IS NOT NULL AND NOT g.imported AND g.stage = 0
    GROUP BY 1, 2, 3;
UPDATE seats SET ungraded = 1 WHERE status = 'won' AND opponent != 0 AND player IS NOT NULL
    AND (SELECT ranked AND NOT assisted AND NOT imported AND stage = 0 FROM games WHERE id = seats.game);
INSERT INTO stars
    SELECT s.player, g.game, s.opponent, 2, min(g.id) FROM seats s JOIN games g ON g.id = s.game
    WHERE s.ungraded
    GROUP BY 1, 2, 3;
