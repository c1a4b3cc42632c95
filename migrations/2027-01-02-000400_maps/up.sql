CREATE TABLE table_maps (
    event_id bigint NOT NULL REFERENCES events ON DELETE CASCADE,
    number integer NOT NULL CHECK (number > 0),
    map jsonb NOT NULL,
    kept boolean NOT NULL,
    earlier jsonb,
    version bigint NOT NULL,
    PRIMARY KEY (event_id, number)
);
