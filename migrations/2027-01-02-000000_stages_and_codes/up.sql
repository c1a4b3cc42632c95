ALTER TABLE rounds ADD COLUMN stage integer NOT NULL DEFAULT 1 CHECK (stage > 0);

-- An entry is now a code with its arguments. Those that are already here keep their sentences.
ALTER TABLE history
    ADD COLUMN coded jsonb,
    ALTER COLUMN actor DROP NOT NULL,
    ALTER COLUMN summary DROP NOT NULL,
    ALTER COLUMN differences DROP NOT NULL;

-- One statement saves many players, and an address may pass from one of them to another.
ALTER TABLE players
    DROP CONSTRAINT players_email_key_event_id_key,
    ADD UNIQUE (email_key, event_id) DEFERRABLE INITIALLY IMMEDIATE;

-- A game is saved whole, so its players are checked only if they have really changed. A report must not pay for it.
DROP TRIGGER placed_once ON games;
CREATE CONSTRAINT TRIGGER placed_once AFTER UPDATE OF a, b, round ON games
    DEFERRABLE INITIALLY DEFERRED FOR EACH ROW
    WHEN ((OLD.a, OLD.b, OLD.round) <> (NEW.a, NEW.b, NEW.round))
    EXECUTE FUNCTION check_placed_once();

-- Doubtful new games are queued for that check by setting `event_id`, which nothing else ever sets.
CREATE CONSTRAINT TRIGGER placed_once_if_doubtful AFTER UPDATE OF event_id ON games
    DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION check_placed_once();

CREATE OR REPLACE FUNCTION queue_doubtful_games() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NOT EXISTS (SELECT FROM new_games) THEN
        RETURN NULL;
    END IF;
    IF EXISTS (
        SELECT FROM (SELECT DISTINCT event_id, round FROM new_games) AS changed, LATERAL (
            SELECT unnest(ARRAY[a, b]) FROM games WHERE event_id = changed.event_id AND round = changed.round
            UNION ALL
            SELECT player_id FROM bench WHERE event_id = changed.event_id AND round = changed.round
        ) AS placed (player)
        GROUP BY changed.round, player HAVING count(*) > 1
    ) THEN
        UPDATE games SET event_id = event_id WHERE id IN (SELECT id FROM new_games);
    END IF;
    RETURN NULL;
END
$$;
