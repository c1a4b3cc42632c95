-- Bonus and penalty points. They count from their round on.
CREATE TABLE adjustments (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    event_id bigint NOT NULL,
    player_id bigint NOT NULL,
    round integer NOT NULL CHECK (round > 0),
    points integer NOT NULL,
    reason text NOT NULL CHECK (reason <> ''),
    FOREIGN KEY (player_id, event_id) REFERENCES players (id, event_id) ON DELETE CASCADE
);
CREATE INDEX ON adjustments (event_id);

-- The organiser's own awards. The rest follow from the standings.
CREATE TABLE awards (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    event_id bigint NOT NULL,
    player_id bigint NOT NULL,
    title text NOT NULL CHECK (title <> ''),
    FOREIGN KEY (player_id, event_id) REFERENCES players (id, event_id) ON DELETE CASCADE
);
CREATE INDEX ON awards (event_id);
