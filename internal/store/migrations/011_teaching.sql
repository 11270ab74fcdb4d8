-- A teacher can have several classes. Their own class column is the one whose desk they last opened.
ALTER TABLE classes ADD COLUMN teacher INTEGER NOT NULL DEFAULT 0;
UPDATE classes SET teacher = coalesce((SELECT id FROM players WHERE class = classes.id AND identity LIKE 'teacher:%'), 0);

-- A roster knows a pupil by these two, whatever the teacher has renamed them to.
ALTER TABLE players ADD COLUMN school_id TEXT NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN listed_as TEXT NOT NULL DEFAULT '';
UPDATE players SET listed_as = name WHERE identity LIKE 'pupil:%';

-- A pupil who moves to another class leaves a stand-in behind, who keeps their marks. This is the pupil's ID, or 0.
ALTER TABLE players ADD COLUMN stands_for INTEGER NOT NULL DEFAULT 0;
CREATE INDEX stand_ins ON players (stands_for) WHERE stands_for != 0;

-- A grade gains the accuracy in percent, so each try is graded once more.
DELETE FROM grades;
ALTER TABLE grades ADD COLUMN accuracy INTEGER NOT NULL DEFAULT 0;
DROP INDEX set_games;
CREATE INDEX set_games ON games (class, task) WHERE task != 0 OR fixture != 0;

-- A lock, a pause and a vote now lapse.
UPDATE classes SET state = json_set(state, '$.lapses', strftime('%Y-%m-%dT%H:%M:%SZ', 'now', '+2 hours'));

-- How recess teach last ran, so that it keeps its address. It has one row.
CREATE TABLE teaching (host TEXT NOT NULL, ssh_port INTEGER NOT NULL, web_port INTEGER NOT NULL, class INTEGER NOT NULL) STRICT;
INSERT INTO teaching VALUES ('', 0, 0, 0);
