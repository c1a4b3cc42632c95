//! The migrations as SQL, and what they make. That is how Adjutant's own tables are told from any others.

use std::any::Any;
use std::collections::BTreeSet;

use anyhow::anyhow;
use diesel::QueryResult;
use diesel::connection::{BoxableConnection, SimpleConnection};
use diesel::migration::MigrationSource;
use diesel::pg::Pg;

use crate::database::migrate::EMBEDDED;

/// In the order in which they can be dropped. Indexes and triggers go with their tables.
pub(super) const KINDS: [&str; 5] = ["view", "table", "sequence", "function", "type"];
const OPTIONAL_WORDS: [&str; 5] = ["if", "not", "exists", "or", "replace"];

pub(super) struct Script {
    pub version: String,
    pub sql: String,
}

/// Oldest first.
pub(super) fn all() -> anyhow::Result<Vec<Script>> {
    let mut scripts: Vec<Script> = Vec::new();
    for migration in MigrationSource::<Pg>::migrations(&EMBEDDED).map_err(|error| anyhow!(error))? {
        let mut script = Script { version: migration.name().version().to_string(), sql: String::new() };
        migration.run(&mut script).map_err(|error| anyhow!(error))?;
        scripts.push(script);
    }
    scripts.sort_by(|one, other| one.version.cmp(&other.version));
    Ok(scripts)
}

/// The names of the things of one of the [`KINDS`] that the scripts leave in a database.
pub(super) fn made_by(scripts: &[Script], kind: &str) -> Vec<String> {
    let mut names: BTreeSet<String> = BTreeSet::new();
    for script in scripts {
        let code: Vec<&str> = script.sql.lines().filter_map(|line| line.split("--").next()).collect();
        for statement in code.join(" ").to_lowercase().split(';') {
            let mut words: Vec<&str> = statement.split([' ', '\t', '(', ',', '"']).collect();
            words.retain(|word| !word.is_empty() && !OPTIONAL_WORDS.contains(word));
            if words.get(1) != Some(&kind) {
                continue;
            }
            match words[..] {
                ["create", _, name, ..] => drop(names.insert(name.to_owned())),
                ["drop", _, ref dropped @ ..] => names.retain(|name| !dropped.contains(&name.as_str())),
                ["alter", _, old, "rename", "to", new] => {
                    names.remove(old);
                    names.insert(new.to_owned());
                }
                _ => {}
            }
        }
    }
    names.into_iter().collect()
}

// Diesel shows a migration's SQL only to the connection that is to run it.
impl SimpleConnection for Script {
    fn batch_execute(&mut self, sql: &str) -> QueryResult<()> {
        self.sql.push_str(sql);
        Ok(())
    }
}

impl BoxableConnection<Pg> for Script {
    fn as_any(&self) -> &dyn Any {
        self
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::database::tests::{Folder, query};

    #[test]
    fn tables_are_followed_through_renaming_and_dropping() {
        let sql = "-- CREATE TABLE remark;\nCREATE TABLE a(id int); create table if not exists b (); \
                   CREATE TABLE c (); ALTER TABLE a RENAME TO d; DROP TABLE IF EXISTS c; CREATE INDEX ON b (x)";
        assert_eq!(made_by(&[Script { version: String::new(), sql: sql.to_owned() }], "table"), ["b", "d"]);
    }

    /// If this fails, a migration makes something that a backup would leave out: teach [`made_by`] about it.
    #[tokio::test]
    async fn all_that_the_migrations_make_is_found() {
        let folder = Folder::new();
        let database = folder.open().await;
        let present = "SELECT string_agg(name, ' ' ORDER BY name) FROM (
            SELECT relname::text, relnamespace FROM pg_class WHERE relkind NOT IN ('i', 'S') AND relname !~ '^__'
            UNION SELECT relname::text, relnamespace FROM pg_class WHERE relkind = 'S'
                AND oid NOT IN (SELECT objid FROM pg_depend WHERE deptype IN ('a', 'i'))
            UNION SELECT proname::text, pronamespace FROM pg_proc
            UNION SELECT typname::text, typnamespace FROM pg_type WHERE typtype IN ('d', 'e', 'r')
        ) AS made (name, schema) WHERE schema = 'public'::regnamespace";
        let scripts = all().unwrap();
        let mut found: Vec<String> = KINDS.iter().flat_map(|kind| made_by(&scripts, kind)).collect();
        found.sort();
        assert_eq!(query(&database.pool(), present).await, found.join(" "));
    }
}
