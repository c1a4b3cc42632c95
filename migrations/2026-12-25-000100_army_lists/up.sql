-- An event has a row only once its organiser has changed something.
CREATE TABLE list_settings (
    event_id bigint PRIMARY KEY REFERENCES events ON DELETE CASCADE,
    settings jsonb NOT NULL,
    version bigint NOT NULL
);

ALTER TABLE armies ADD UNIQUE (id, event_id);

CREATE TABLE army_lists (
    army_id bigint PRIMARY KEY,
    event_id bigint NOT NULL,
    -- The draft, every submission and every review.
    approval jsonb NOT NULL,
    -- Follows from `approval`, so that the desk need not read any list.
    status text NOT NULL,
    -- The event's revision when the working copy last changed.
    version bigint NOT NULL,
    UNIQUE (event_id, army_id),
    FOREIGN KEY (army_id, event_id) REFERENCES armies (id, event_id) ON DELETE CASCADE
);

CREATE TABLE list_files (
    event_id bigint NOT NULL,
    army_id bigint NOT NULL,
    -- SHA-256, in hexadecimal.
    digest text NOT NULL,
    content bytea NOT NULL,
    PRIMARY KEY (event_id, army_id, digest),
    FOREIGN KEY (event_id, army_id) REFERENCES army_lists (event_id, army_id) ON DELETE CASCADE
);
