-- The setting that draws with ASCII only.
ALTER TABLE players ADD COLUMN ascii INTEGER NOT NULL DEFAULT 0;
