-- Raids that are announced in Discord, each with its sign-ups and picks. Their text is core's business.
CREATE TABLE raids (
    server BIGINT NOT NULL,
    id TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (server, id)
);
