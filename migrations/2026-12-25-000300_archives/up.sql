-- Private links that came with an archive. Another event signed them, so only their SHA-256 is known.
CREATE TABLE carried_links (
    event_id bigint NOT NULL,
    player_id bigint NOT NULL,
    digest bytea NOT NULL,
    -- It works while this is the player's `link_generation`, so whatever revokes their own link revokes it.
    generation integer NOT NULL,
    PRIMARY KEY (event_id, digest),
    FOREIGN KEY (player_id, event_id) REFERENCES players (id, event_id) ON DELETE CASCADE
);
CREATE INDEX ON carried_links (digest);
CREATE INDEX ON carried_links (player_id);

-- How far each published round had got when the event was last archived to the data folder.
CREATE TABLE archive_marks (
    event_id bigint PRIMARY KEY REFERENCES events ON DELETE CASCADE,
    stages jsonb NOT NULL
);
