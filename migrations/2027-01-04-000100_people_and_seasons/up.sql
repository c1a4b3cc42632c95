-- An event can have several owners. Its players are among the people of one of them, at first whoever made it.
ALTER TABLE events ADD COLUMN keeper_id bigint REFERENCES organisers;
UPDATE events SET keeper_id = coalesce(
    (SELECT organisers.id
     FROM staff JOIN organisers ON organisers.id = staff.organiser_id
     WHERE staff.event_id = events.id AND role = 'owner' AND (password_hash <> '' OR is_proved)
     ORDER BY email IS NOT DISTINCT FROM (
         SELECT coalesce(actor, coded->'actor'->>'staff') FROM history WHERE event_id = events.id ORDER BY revision LIMIT 1
     ) DESC, organisers.id
     LIMIT 1),
    (SELECT min(id) FROM organisers)
);
ALTER TABLE events ALTER COLUMN keeper_id SET NOT NULL;

-- A person has no details of their own. They are their entries and placings, and go with the last of those.
CREATE TABLE people (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    keeper_id bigint NOT NULL REFERENCES organisers,
    -- Someone else whom they may be, until staff have said.
    likely_id bigint REFERENCES people ON DELETE SET NULL
);
CREATE INDEX ON people (keeper_id);
CREATE INDEX ON people (likely_id);

CREATE TABLE person_entries (
    player_id bigint PRIMARY KEY,
    event_id bigint NOT NULL,
    person_id bigint NOT NULL REFERENCES people,
    name_key text NOT NULL,
    FOREIGN KEY (player_id, event_id) REFERENCES players (id, event_id) ON DELETE CASCADE,
    UNIQUE (person_id, event_id)
);
CREATE INDEX ON person_entries (event_id);
CREATE INDEX ON person_entries (name_key);

-- The rule that recognises people is the program's, which empties this table as soon as it has migrated.
CREATE TABLE events_to_link (event_id bigint PRIMARY KEY REFERENCES events ON DELETE CASCADE);
INSERT INTO events_to_link SELECT id FROM events;

CREATE TABLE seasons (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    slug text NOT NULL UNIQUE,
    owner_id bigint NOT NULL REFERENCES organisers,
    settings jsonb NOT NULL,
    version bigint NOT NULL DEFAULT 1
);

-- Those whom the owner has shared it with.
CREATE TABLE season_organisers (
    season_id bigint NOT NULL REFERENCES seasons ON DELETE CASCADE,
    organiser_id bigint NOT NULL REFERENCES organisers ON DELETE CASCADE,
    PRIMARY KEY (season_id, organiser_id)
);

CREATE TABLE season_events (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    season_id bigint NOT NULL REFERENCES seasons ON DELETE CASCADE,
    added_by bigint NOT NULL REFERENCES organisers,
    added_on date NOT NULL DEFAULT current_date,
    weight text NOT NULL,
    -- An event that is run here, with a copy of its final places and the revision that they are of.
    event_id bigint REFERENCES events ON DELETE CASCADE,
    places jsonb,
    places_revision bigint,
    -- Or one that was run elsewhere.
    name text,
    held_on date,
    field integer,
    CHECK ((event_id IS NULL) <> (name IS NULL)),
    UNIQUE (event_id, season_id)
);
CREATE INDEX ON season_events (season_id);

CREATE TABLE placings (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    season_event_id bigint NOT NULL REFERENCES season_events ON DELETE CASCADE,
    person_id bigint NOT NULL REFERENCES people,
    place integer NOT NULL CHECK (place > 0),
    name text NOT NULL,
    name_key text NOT NULL,
    email text,
    email_key text,
    UNIQUE (person_id, season_event_id)
);
CREATE INDEX ON placings (season_event_id);
CREATE INDEX ON placings (name_key);
CREATE INDEX ON placings (email_key);
