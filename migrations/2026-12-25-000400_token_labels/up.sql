-- What an API token is for. Sign-ins, and tokens from the command line, have no label.
ALTER TABLE credentials ADD COLUMN label text;
