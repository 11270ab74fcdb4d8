-- Who is signed in with a code in each browser, so that a restart signs nobody out.
CREATE TABLE browsers (
    token   TEXT    NOT NULL PRIMARY KEY, -- the hash of the browser's cookie
    player  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    code    TEXT    NOT NULL, -- the player's as it was then, so that a new one signs the browser out
    expires INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX browsers_by_player ON browsers (player);
