-- What a player's windows need, besides a route, to come back as they were. It is JSON, and bounded in size.
ALTER TABLE players ADD COLUMN left_off TEXT NOT NULL DEFAULT '{}';
