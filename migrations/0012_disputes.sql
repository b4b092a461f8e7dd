-- Members' queries about lines of their histories, with the officers' answers. Their text is core's business.
CREATE TABLE disputes (
    server BIGINT NOT NULL,
    member BIGINT NOT NULL,
    id TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (server, member, id)
);
