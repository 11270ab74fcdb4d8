-- The turn, counted from 0, at which an assisted game first had help. In a set game, no turn from there on earns a mark.
ALTER TABLE games ADD COLUMN helped_from INTEGER NOT NULL DEFAULT 0;

-- Earlier formats do not say which turns had help, so those that have been played keep what they earned.
UPDATE games SET helped_from = turns WHERE assisted AND task != 0;
