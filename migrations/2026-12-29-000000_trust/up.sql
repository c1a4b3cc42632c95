-- The forms that have been saved lately, so that one which is sent again changes nothing.
CREATE TABLE receipts (
    digest bytea PRIMARY KEY,
    -- Whom a sign-up entered, so that sending it again signs them in.
    entered bigint,
    made_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON receipts (made_at);

-- Digests by which a restore knows the players who have been erased. They hold nothing personal.
CREATE TABLE erasures (
    mark bytea PRIMARY KEY
);

ALTER TABLE players
    ALTER COLUMN painting TYPE double precision,
    ALTER COLUMN sportsmanship TYPE double precision,
    -- Set once they have left the waiting list: where they come on it, in place of their entry number.
    ADD COLUMN queue_number integer CHECK (queue_number > 0);
