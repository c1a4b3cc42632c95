//! `adjutant archive`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, anyhow};
use clap::Subcommand;

use super::{Storage, with_app};
use crate::actions::state::intent::{Consent, Intent};
use crate::actions::{accounts, archives};
use crate::disk::write_private;
use crate::files::archive::Spool;

#[derive(Subcommand)]
pub enum Command {
    /// Write an event's archive
    Export {
        /// The event's address, such as spring-offensive
        slug: String,
        /// The file to write [default: standard output]
        #[arg(long, short, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Restore an archive as a new event, or over an existing one
    Restore {
        file: PathBuf,
        /// The organiser who is to own the new event, or who owns the existing one
        #[arg(long, value_name = "EMAIL")]
        owner: String,
        /// The new event's address [default: the one in the archive]
        #[arg(long)]
        slug: Option<String>,
        /// Replace this event, after archiving it to the data folder
        #[arg(long, value_name = "SLUG", conflicts_with = "slug")]
        over: Option<String>,
        /// Replace it even if rounds, results, players or lists would be lost
        #[arg(long, requires = "over")]
        force: bool,
    },
}

impl Command {
    pub(super) async fn run(self, storage: &Storage) -> anyhow::Result<()> {
        with_app(storage, async |app| match self {
            Self::Export { slug, output } => write(output, archives::export_unasked(&app, &slug).await?),
            Self::Restore { file, owner, slug, over, force } => {
                let app =
                    app.with_intent(Intent::new(None, if force { Consent::Any } else { Consent::None }));
                let file =
                    app.spool().copy_of(&file).with_context(|| format!("cannot read {}", file.display()))?;
                let owner = accounts::impersonate(&app, &owner).await?;
                let restored = match over {
                    Some(slug) => archives::replace(&owner.staff_of(&app, &slug).await?, file).await,
                    None => archives::restore(&app, &owner, slug.as_deref(), file).await,
                };
                let event = restored.map_err(|error| {
                    if archives::needs_consent(&error) {
                        return anyhow!("Nothing was replaced. {error} To go ahead, add --force.");
                    }
                    error.into()
                })?;
                eprintln!("{} is restored, at /e/{}.", event.settings.name, event.slug);
                Ok(())
            }
        })
        .await
    }
}

fn write(output: Option<PathBuf>, mut archive: Spool) -> anyhow::Result<()> {
    archive.start_reading()?;
    match output {
        Some(path) => {
            write_private(&path, archive).with_context(|| format!("cannot write {}", path.display()))
        }
        None => {
            let mut output = io::stdout();
            io::copy(&mut archive, &mut output)
                .and_then(|_| output.flush())
                .context("cannot write the archive")
        }
    }
}
