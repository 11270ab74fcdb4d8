-- What a room needs to outlast its windows and the server.
ALTER TABLE games ADD COLUMN chosen_setup INTEGER NOT NULL DEFAULT 0;  -- a rematch starts the same
ALTER TABLE games ADD COLUMN rematch_of   TEXT    NOT NULL DEFAULT ''; -- the earlier game's room and start
ALTER TABLE games ADD COLUMN turn_began   INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN closed       INTEGER NOT NULL DEFAULT 0;  -- finished, but with no result
ALTER TABLE seats ADD COLUMN reserved_for TEXT    NOT NULL DEFAULT ''; -- an identity
ALTER TABLE seats ADD COLUMN away_since   INTEGER NOT NULL DEFAULT 0;  -- 0 while the player is there

-- Format 1 did not say why a game was unranked. Keeping such a game's setup for
-- a rematch can never make that rematch count.
UPDATE games SET chosen_setup = 1 WHERE NOT ranked;
UPDATE games SET turn_began = updated WHERE room IS NOT NULL;

-- Points are kept with each result and summed for each player, so that the
-- leaderboard reads an index. Earlier wins keep what they had earned.
ALTER TABLE seats   ADD COLUMN points INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN points INTEGER NOT NULL DEFAULT 0;
UPDATE seats SET points = iif(opponent = 0, 3, opponent) WHERE status = 'won' AND counted IS NOT NULL;
UPDATE players SET points = coalesce(
    (SELECT sum(won * iif(opponent = 0, 3, opponent)) FROM tallies WHERE player = players.id), 0);
CREATE INDEX players_by_points ON players (points DESC, id);

-- How often one player has beaten another. Deleting a game does not lower it.
CREATE TABLE rivalries (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    rival  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    wins   INTEGER NOT NULL,
    PRIMARY KEY (player, rival)
) STRICT, WITHOUT ROWID;
CREATE INDEX rivalries_by_rival ON rivalries (rival);
INSERT INTO rivalries
    SELECT winner.player, rival.player, count(*)
    FROM seats winner JOIN seats rival ON rival.game = winner.game AND rival.seat != winner.seat
    WHERE winner.points > 0 AND winner.player IS NOT NULL AND rival.player IS NOT NULL
    GROUP BY winner.player, rival.player;

-- Further identities of a player: those of the players merged into them.
CREATE TABLE aliases (
    identity TEXT    NOT NULL PRIMARY KEY,
    player   INTEGER NOT NULL REFERENCES players ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX aliases_by_player ON aliases (player);
