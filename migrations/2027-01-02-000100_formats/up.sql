-- Who is in a stage, with their seeds and groups. It is on the stage's first round, and goes with it.
ALTER TABLE rounds ADD COLUMN lineup jsonb;

-- Whether a game has no table, or needs a winner.
ALTER TABLE games ADD COLUMN kind text NOT NULL DEFAULT 'usual';

ALTER TABLE adjustments ADD COLUMN stage integer NOT NULL DEFAULT 1 CHECK (stage > 0);

ALTER TABLE round_plans ADD COLUMN play_by date;

-- What a player shows their opponents in a league.
ALTER TABLE players ADD COLUMN contact text;
