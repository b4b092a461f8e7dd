-- The bonuses and closed nights of an abridged book, as JSON that every later version reads. NULL in a row from before.
ALTER TABLE abridged ADD COLUMN baseline TEXT;

-- The bonuses that a new version worked out differently, one row for each upgrade that moved any.
CREATE TABLE moved_bonuses (
    server BIGINT NOT NULL,
    -- The body's hash, so that finding the same again adds nothing.
    id TEXT NOT NULL,
    found_at BIGINT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (server, id)
);

-- If a webhook was sent this message again after a lost answer, the hash of the text that an earlier copy would hold.
ALTER TABLE outbox ADD COLUMN earlier_copy TEXT;
