-- An account is proved if it is known to belong to the holder of its address. An invitation's link is shown
-- to an event's owner, so it proves nothing, and an address can have several accounts that are not proved.
-- One that also has no password is an invitation, to the one event on whose staff it is.
ALTER TABLE organisers
    ADD COLUMN is_proved boolean NOT NULL DEFAULT false,
    DROP CONSTRAINT organisers_email_key_key;
CREATE INDEX ON organisers (email_key);
CREATE UNIQUE INDEX one_proved_account ON organisers (email_key) WHERE is_proved;

-- No invitation made the first account. Only the command line gives a token to one with no password.
UPDATE organisers SET is_proved = true
WHERE id = (SELECT min(id) FROM organisers)
   OR (password_hash = '' AND id IN (SELECT organiser_id FROM credentials));

-- Any other came from the command line, unless it was appointed as it was made. The history shows that,
-- provided that no event has been deleted.
UPDATE organisers SET is_proved = true
WHERE password_hash <> ''
  AND (SELECT count(*) FROM events) = coalesce(pg_sequence_last_value(pg_get_serial_sequence('events', 'id')), 0)
  AND id NOT IN (
      SELECT appointed.id
      FROM history, jsonb_array_elements(differences) AS difference, organisers AS appointed
      WHERE summary = 'Changed the staff'
        AND difference->>'what' = appointed.email
        AND made_at < appointed.created_at + interval '1 minute'
  );

-- An invitation to several events becomes one to each.
DO $$
DECLARE
    post record;
    invitation bigint;
BEGIN
    FOR post IN
        SELECT event_id, organiser_id, email, email_key
        FROM staff JOIN organisers ON organisers.id = organiser_id
        WHERE password_hash = '' AND NOT is_proved
          AND event_id > (SELECT min(event_id) FROM staff AS own WHERE own.organiser_id = organisers.id)
    LOOP
        INSERT INTO organisers (email, email_key, password_hash) VALUES (post.email, post.email_key, '')
        RETURNING id INTO invitation;
        UPDATE staff SET organiser_id = invitation
        WHERE event_id = post.event_id AND organiser_id = post.organiser_id;
    END LOOP;
END $$;

-- An invitation ends with its place on the staff, whether that is withdrawn or goes with its event.
DELETE FROM organisers WHERE password_hash = '' AND NOT is_proved AND id NOT IN (SELECT organiser_id FROM staff);
CREATE FUNCTION end_invitation() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM organisers WHERE id = OLD.organiser_id AND password_hash = '' AND NOT is_proved;
    RETURN NULL;
END $$;
CREATE TRIGGER end_invitation AFTER DELETE ON staff FOR EACH ROW EXECUTE FUNCTION end_invitation();

-- Mail that is yet to be sent. It holds no address and no link: both are looked up as it is sent.
CREATE TABLE outbox (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    event_id bigint REFERENCES events ON DELETE CASCADE,
    player_id bigint,
    organiser_id bigint REFERENCES organisers ON DELETE CASCADE,
    letter jsonb NOT NULL,
    message_id text NOT NULL DEFAULT gen_random_uuid(),
    queued_at timestamptz NOT NULL DEFAULT now(),
    tries integer NOT NULL DEFAULT 0,
    -- Null once it has been given up.
    due_at timestamptz DEFAULT now(),
    -- Until then one process is sending it, and the others leave it alone.
    claimed_until timestamptz,
    -- Why the last try failed.
    failure text,
    FOREIGN KEY (player_id, event_id) REFERENCES players (id, event_id) ON DELETE CASCADE,
    CHECK ((player_id IS NULL) <> (organiser_id IS NULL))
);
CREATE INDEX ON outbox (due_at);
CREATE INDEX ON outbox (event_id);
CREATE INDEX ON outbox (player_id);
