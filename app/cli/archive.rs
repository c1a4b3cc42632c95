//! `adjutant archive`.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Subcommand;

use super::{Storage, with_app};
use crate::actions::{accounts, archives};
use crate::files::archive;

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
    },
}

impl Command {
    pub(super) async fn run(self, storage: &Storage) -> anyhow::Result<()> {
        with_app(storage.location()?, async |app| match self {
            Self::Export { slug, output } => write(output, &archives::export_unasked(&app, &slug).await?),
            Self::Restore { file, owner, slug, over } => {
                let app = app.with_data_dir(storage.data_dir().ok());
                let file = read(&file).with_context(|| format!("cannot read {}", file.display()))?;
                let owner = accounts::impersonate(&app, &owner).await?;
                let event = match over {
                    Some(slug) => archives::replace(&owner.staff_of(&app, &slug).await?, file).await?,
                    None => archives::restore(&app, &owner, slug.as_deref(), file).await?,
                };
                eprintln!("{} is restored, at /e/{}.", event.settings.name, event.slug);
                Ok(())
            }
        })
        .await
    }
}

fn write(output: Option<PathBuf>, archive: &[u8]) -> anyhow::Result<()> {
    match output {
        Some(path) => {
            archive::write_private(&path, archive).with_context(|| format!("cannot write {}", path.display()))
        }
        None => {
            let mut output = std::io::stdout();
            output.write_all(archive).and_then(|()| output.flush()).context("cannot write the archive")
        }
    }
}

/// Stops a byte past the limit, which is enough to have the file refused.
fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut file: Vec<u8> = Vec::new();
    File::open(path)?.take(archive::LARGEST as u64 + 1).read_to_end(&mut file)?;
    Ok(file)
}
