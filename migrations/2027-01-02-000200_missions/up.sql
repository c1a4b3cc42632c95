ALTER TABLE round_plans
    ADD COLUMN pictures jsonb NOT NULL DEFAULT '[]',
    ADD COLUMN published_ahead boolean NOT NULL DEFAULT false;

-- The content of the pictures that an event's plans name. Rounds that use the same one share it.
CREATE TABLE mission_pictures (
    event_id bigint NOT NULL REFERENCES events ON DELETE CASCADE,
    digest text NOT NULL,
    content bytea NOT NULL,
    PRIMARY KEY (event_id, digest)
);
