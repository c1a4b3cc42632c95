-- Rulesets that organisers have uploaded. An event keeps its own copy of the one that it uses.
CREATE TABLE packs (
    organiser_id bigint NOT NULL REFERENCES organisers ON DELETE CASCADE,
    id text NOT NULL,
    source text NOT NULL,
    PRIMARY KEY (organiser_id, id)
);

-- A round can be planned long before it is drawn, and keeps its plan if it is deleted.
CREATE TABLE round_plans (
    event_id bigint NOT NULL REFERENCES events ON DELETE CASCADE,
    round integer NOT NULL CHECK (round > 0),
    plan jsonb NOT NULL,
    finishes_at time,
    version bigint NOT NULL,
    PRIMARY KEY (event_id, round)
);

-- Apart from `games`, so that sealed choices are loaded only where they are needed.
CREATE TABLE set_ups (
    game_id bigint PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    event_id bigint NOT NULL,
    set_up jsonb NOT NULL,
    sealed jsonb NOT NULL
);
CREATE INDEX ON set_ups (event_id);
