-- Child rows refer to their parents by (event_id, id), so that no row can point into another event.

CREATE TABLE installation (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    link_key bytea NOT NULL
);

CREATE TABLE organisers (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    email text NOT NULL,
    email_key text NOT NULL UNIQUE,
    -- Empty for someone who has been put on an event's staff, and has yet to choose a password.
    password_hash text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);

-- A browser's sign-in, which expires, or an API token, which does not.
CREATE TABLE credentials (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    organiser_id bigint NOT NULL REFERENCES organisers ON DELETE CASCADE,
    secret_hash bytea NOT NULL UNIQUE,
    created_at timestamptz NOT NULL DEFAULT now(),
    expires_at timestamptz
);
CREATE INDEX ON credentials (organiser_id);

CREATE TABLE events (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    slug text NOT NULL UNIQUE,
    settings jsonb NOT NULL,
    -- The event's own copy of its ruleset, so that an upgrade never changes it.
    pack text NOT NULL,
    closed boolean NOT NULL DEFAULT false,
    -- The clock and announcements, which change without making a form for the settings stale.
    hall jsonb NOT NULL DEFAULT '{}',
    -- Counts edits of this row; `revision` counts changes to anything in the event.
    version bigint NOT NULL DEFAULT 1,
    revision bigint NOT NULL DEFAULT 1,
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE players (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    event_id bigint NOT NULL REFERENCES events ON DELETE CASCADE,
    entry integer NOT NULL CHECK (entry > 0),
    name text NOT NULL CHECK (name <> ''),
    club text,
    email text,
    email_key text,
    status text NOT NULL,
    spare boolean NOT NULL,
    bye_volunteer boolean NOT NULL,
    seeding integer CHECK (seeding > 0),
    fixed_table integer CHECK (fixed_table > 0),
    paid boolean NOT NULL,
    checked_in boolean NOT NULL,
    painting integer,
    sportsmanship integer,
    link_generation integer NOT NULL DEFAULT 1,
    version bigint NOT NULL DEFAULT 1,
    UNIQUE (id, event_id),
    UNIQUE (event_id, entry),
    UNIQUE (email_key, event_id)
);

CREATE TABLE staff (
    event_id bigint NOT NULL REFERENCES events ON DELETE CASCADE,
    organiser_id bigint NOT NULL REFERENCES organisers,
    role text NOT NULL,
    -- Their own entry, if they also play.
    player_id bigint UNIQUE REFERENCES players ON DELETE SET NULL,
    PRIMARY KEY (event_id, organiser_id)
);
CREATE INDEX ON staff (organiser_id);

CREATE TABLE armies (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    event_id bigint NOT NULL,
    player_id bigint NOT NULL,
    position integer NOT NULL,
    nation text,
    side text,
    modifier integer,
    UNIQUE (player_id, id),
    FOREIGN KEY (player_id, event_id) REFERENCES players (id, event_id) ON DELETE CASCADE
);
CREATE INDEX ON armies (event_id);

CREATE TABLE rounds (
    event_id bigint NOT NULL REFERENCES events ON DELETE CASCADE,
    number integer NOT NULL CHECK (number > 0),
    published boolean NOT NULL,
    opposite_sides boolean NOT NULL,
    -- A digest of the results that it was drawn from; null if it was made by hand.
    basis bytea,
    look_ahead_cut_short boolean NOT NULL,
    version bigint NOT NULL,
    PRIMARY KEY (event_id, number)
);

CREATE TABLE games (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    event_id bigint NOT NULL,
    round integer NOT NULL,
    table_number integer NOT NULL CHECK (table_number > 0),
    a bigint NOT NULL,
    b bigint NOT NULL CHECK (b <> a),
    army_a bigint,
    army_b bigint,
    same_side boolean NOT NULL,
    origin text NOT NULL,
    pinned boolean NOT NULL,
    report_a jsonb,
    report_b jsonb,
    result jsonb,
    postponed boolean NOT NULL DEFAULT false,
    edited_by_own_player boolean NOT NULL DEFAULT false,
    version bigint NOT NULL DEFAULT 1,
    -- The version that staff last made.
    staff_version bigint NOT NULL DEFAULT 1,
    CHECK (NOT (postponed AND result IS NOT NULL)),
    UNIQUE (event_id, round, table_number) DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (event_id, round) REFERENCES rounds ON DELETE CASCADE,
    FOREIGN KEY (a, event_id) REFERENCES players (id, event_id) DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (b, event_id) REFERENCES players (id, event_id) DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (a, army_a) REFERENCES armies (player_id, id) DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (b, army_b) REFERENCES armies (player_id, id) DEFERRABLE INITIALLY DEFERRED
);
CREATE INDEX ON games (a, round);
CREATE INDEX ON games (b, round);

-- Players who are accounted for in a round, but not at a table.
CREATE TABLE bench (
    event_id bigint NOT NULL,
    round integer NOT NULL,
    player_id bigint NOT NULL,
    reason jsonb NOT NULL,
    PRIMARY KEY (player_id, round),
    FOREIGN KEY (event_id, round) REFERENCES rounds ON DELETE CASCADE,
    FOREIGN KEY (player_id, event_id) REFERENCES players (id, event_id) DEFERRABLE INITIALLY DEFERRED
);
CREATE INDEX ON bench (event_id, round);

-- A player is in a round once. No unique index can span two columns and two tables.
CREATE FUNCTION check_placed_once() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    players bigint[];
    player bigint;
BEGIN
    IF TG_TABLE_NAME = 'games' THEN
        players := ARRAY[NEW.a, NEW.b];
    ELSE
        players := ARRAY[NEW.player_id];
    END IF;
    FOREACH player IN ARRAY players LOOP
        IF (SELECT count(*) FROM games WHERE a = player AND round = NEW.round)
            + (SELECT count(*) FROM games WHERE b = player AND round = NEW.round)
            + (SELECT count(*) FROM bench WHERE player_id = player AND round = NEW.round) > 1
        THEN
            RAISE unique_violation USING MESSAGE = format('player %s is in round %s twice', player, NEW.round);
        END IF;
    END LOOP;
    RETURN NULL;
END
$$;
CREATE CONSTRAINT TRIGGER placed_once AFTER INSERT OR UPDATE OF a, b, round ON games
    DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION check_placed_once();
CREATE CONSTRAINT TRIGGER placed_once AFTER INSERT OR UPDATE ON bench
    DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION check_placed_once();

-- What the organiser has settled ahead of a draw.
CREATE TABLE arrangements (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    event_id bigint NOT NULL,
    kind text NOT NULL,
    round integer CHECK (round > 0),
    a bigint NOT NULL,
    b bigint CHECK (b <> a),
    table_number integer CHECK (table_number > 0),
    CHECK ((round IS NULL) = (kind = 'apart')),
    CHECK ((b IS NOT NULL) = (kind IN ('apart', 'game'))),
    FOREIGN KEY (a, event_id) REFERENCES players (id, event_id) ON DELETE CASCADE,
    FOREIGN KEY (b, event_id) REFERENCES players (id, event_id) ON DELETE CASCADE
);
CREATE INDEX ON arrangements (event_id);

-- A table has a row only if there is something to say about it.
CREATE TABLE hall_tables (
    event_id bigint NOT NULL REFERENCES events ON DELETE CASCADE,
    number integer NOT NULL CHECK (number > 0),
    name text,
    terrain text,
    closed boolean NOT NULL,
    PRIMARY KEY (event_id, number)
);

CREATE TABLE history (
    event_id bigint NOT NULL REFERENCES events ON DELETE CASCADE,
    revision bigint NOT NULL,
    made_at timestamptz NOT NULL,
    actor text NOT NULL,
    summary text NOT NULL,
    differences jsonb NOT NULL,
    PRIMARY KEY (event_id, revision)
);
