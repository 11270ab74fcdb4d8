-- Each database salts its codes differently, so one table of guesses cannot serve for all. It has one row.
-- A code that was given out before this format keeps the shared salt until it is replaced.
CREATE TABLE salt (salt TEXT NOT NULL) STRICT;
INSERT INTO salt VALUES (lower(hex(randomblob(16))));

-- The latest actions at each class's desk, and how to take them back.
CREATE TABLE undo_steps (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    class  INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    words  TEXT    NOT NULL,
    change TEXT    NOT NULL -- JSON
) STRICT;
CREATE INDEX undo_steps_by_class ON undo_steps (class);

-- How well a pupil chose in a try at a task. The grade holds while the game has these turns and undos.
CREATE TABLE grades (
    game    INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    turns   INTEGER NOT NULL,
    undos   INTEGER NOT NULL,
    found   INTEGER NOT NULL,
    chances INTEGER NOT NULL
) STRICT;

-- Each task names its kind.
UPDATE classes SET state = json_set(state, '$.tasks', json((
    SELECT json_group_array(json_set(value, '$.kind', iif(value -> 'game' IS NULL, 'lesson', 'game')))
    FROM json_each(state, '$.tasks')
))) WHERE state -> 'tasks' IS NOT NULL;
