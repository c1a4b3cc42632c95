-- Checking each game of a draw on its own is a quarter of what the draw costs. So new games are checked
-- together, and only if someone is in their round twice are they queued, by an update that changes nothing,
-- for the check at the commit. By then the other place may have gone, as when a bye becomes a game.
DROP TRIGGER placed_once ON games;
CREATE CONSTRAINT TRIGGER placed_once AFTER UPDATE OF a, b, round ON games
    DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION check_placed_once();

CREATE FUNCTION queue_doubtful_games() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (
        SELECT FROM (SELECT DISTINCT event_id, round FROM new_games) AS changed, LATERAL (
            SELECT unnest(ARRAY[a, b]) FROM games WHERE event_id = changed.event_id AND round = changed.round
            UNION ALL
            SELECT player_id FROM bench WHERE event_id = changed.event_id AND round = changed.round
        ) AS placed (player)
        GROUP BY changed.round, player HAVING count(*) > 1
    ) THEN
        UPDATE games SET a = a WHERE id IN (SELECT id FROM new_games);
    END IF;
    RETURN NULL;
END
$$;
CREATE TRIGGER doubtful_games AFTER INSERT ON games
    REFERENCING NEW TABLE AS new_games FOR EACH STATEMENT EXECUTE FUNCTION queue_doubtful_games();
