-- A team or a pair has an entry of its own, and its players' entries name it.
ALTER TABLE players ADD COLUMN kind jsonb NOT NULL DEFAULT '"single"';

-- The players who stand for each team that has a bye, or is absent.
ALTER TABLE rounds ADD COLUMN benched_squads jsonb NOT NULL DEFAULT '[]';

-- A match between two teams. Its games are those at its tables.
CREATE TABLE matches (
    -- From the games' sequence, since any other match is one game.
    id bigint PRIMARY KEY,
    event_id bigint NOT NULL,
    round integer NOT NULL,
    a bigint NOT NULL,
    b bigint NOT NULL CHECK (b <> a),
    state jsonb NOT NULL,
    version bigint NOT NULL,
    FOREIGN KEY (event_id, round) REFERENCES rounds ON DELETE CASCADE,
    FOREIGN KEY (a, event_id) REFERENCES players (id, event_id) DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (b, event_id) REFERENCES players (id, event_id) DEFERRABLE INITIALLY DEFERRED
);
CREATE INDEX ON matches (event_id, round);
