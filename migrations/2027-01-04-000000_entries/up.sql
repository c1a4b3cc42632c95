ALTER TABLE players
    ADD COLUMN answers jsonb NOT NULL DEFAULT '{}',
    ADD COLUMN note text,
    ADD COLUMN fee text;

-- The logo and the players' pack. Their content is kept with the missions' pictures.
ALTER TABLE events ADD COLUMN handouts jsonb NOT NULL DEFAULT '{}';

CREATE TABLE messages (
    event_id bigint NOT NULL REFERENCES events ON DELETE CASCADE,
    -- The revision that sent it.
    id bigint NOT NULL,
    sent_at timestamptz NOT NULL,
    content jsonb NOT NULL,
    PRIMARY KEY (event_id, id)
);

-- What the mail server has taken, with no address. A row outlives its event, since the daily limits count it.
CREATE TABLE sent_mail (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    event_id bigint REFERENCES events ON DELETE SET NULL,
    keeper_id bigint REFERENCES organisers ON DELETE SET NULL,
    player_id bigint,
    message_id bigint,
    sent_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON sent_mail (event_id);
CREATE INDEX ON sent_mail (sent_at);
