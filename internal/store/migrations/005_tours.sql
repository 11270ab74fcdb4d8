-- A player's latest tour, best scores and hardest grade cleared, as JSON. Its size is bounded.
ALTER TABLE players ADD COLUMN tours TEXT NOT NULL DEFAULT '{}';

-- Which of its player's tours a game belongs to, or 0, and its place in that.
ALTER TABLE games ADD COLUMN tour       INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN tour_step  INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN tour_beach INTEGER NOT NULL DEFAULT 0;
CREATE INDEX tour_games ON games (tour, tour_step) WHERE tour != 0;
