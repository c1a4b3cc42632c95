//! The command line.

mod archive;
mod backup;
mod launch;
mod organiser;
mod serve;

use std::fs::File;
use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use tracing_subscriber::EnvFilter;
use tracing_subscriber::fmt::writer::BoxMakeWriter;

use crate::actions::App;
use crate::database::{self, Database, Location};
use crate::startup::Opened;

/// A tournament manager for tabletop wargames. With no command, it serves.
#[derive(Parser)]
#[command(name = "adjutant", version)]
struct Cli {
    #[command(flatten)]
    storage: Storage,
    #[command(flatten)]
    serve: serve::Options,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Args)]
#[command(next_help_heading = "Storage")]
struct Storage {
    /// Where the built-in database and automatic archives are kept
    #[arg(long, global = true, env = "ADJUTANT_DATA_DIR", value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// A PostgreSQL server to use instead of the built-in one
    #[arg(long, global = true, env = "DATABASE_URL", hide_env_values = true, value_name = "URL")]
    database_url: Option<String>,
    /// The certificate authority that vouches for that server
    #[arg(long, global = true, env = "ADJUTANT_DATABASE_CA_FILE", value_name = "FILE")]
    database_ca_file: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Serve your events
    Serve(serve::Options),
    /// Serve sample events, from a database of their own
    Demo(serve::Options),
    /// Do what a double click does: serve from the built-in database, and open the browser
    Launch {
        /// The port to try first [default: the last one used, or 8080]
        #[arg(long)]
        port: Option<u16>,
    },
    /// Stop an Adjutant that a double click started
    Quit,
    /// Manage organisers' accounts
    #[command(subcommand)]
    Organiser(organiser::Command),
    /// Export an event as an archive, or restore one
    #[command(subcommand)]
    Archive(archive::Command),
    /// Write every event and account to one file, whether or not Adjutant is serving
    Backup { file: PathBuf },
    /// Put a backup in the place of every event and account, which are first backed up to the data folder
    Restore {
        /// The backup, or - for standard input
        file: PathBuf,
    },
    /// Print a URL with which psql or pg_dump can reach the database while Adjutant is serving
    DatabaseUrl,
}

impl Storage {
    fn built_in(data_dir: PathBuf) -> Self {
        Self { data_dir: Some(data_dir), database_url: None, database_ca_file: None }
    }

    fn data_dir(&self) -> anyhow::Result<PathBuf> {
        self.data_dir.clone().map_or_else(database::default_data_dir, Ok)
    }

    fn location(&self) -> anyhow::Result<Location> {
        Ok(match self.database_url.clone().filter(|url| !url.is_empty()) {
            Some(url) => Location::Server { url, ca_file: self.database_ca_file.clone() },
            None => Location::Private(self.data_dir()?),
        })
    }
}

/// Runs the command that the program's arguments give.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let log: Option<File> =
        if let Some(Command::Launch { .. }) = cli.command { launch::open_log(&cli.storage) } else { None };
    tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::try_from_default_env().unwrap_or_else(|_| "warn".into()))
        .with_ansi(log.is_none() && std::io::stderr().is_terminal())
        .with_writer(log.map_or_else(|| BoxMakeWriter::new(std::io::stderr), BoxMakeWriter::new))
        // It would report a log on a full disk to that same log, and panic.
        .log_internal_errors(false)
        .init();
    crate::zones::use_system_rules();
    match actix_web::rt::System::new().block_on(dispatch(cli)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            writeln!(std::io::stderr(), "adjutant: {error:#}").ok();
            ExitCode::FAILURE
        }
    }
}

async fn dispatch(Cli { storage, serve, command }: Cli) -> anyhow::Result<()> {
    match command {
        None => serve::events(&storage, serve).await,
        Some(Command::Serve(options)) => serve::events(&storage, options.or(serve)).await,
        Some(Command::Demo(options)) => serve::demo(&storage, options.or(serve)).await,
        Some(Command::Launch { port }) => launch::launch(&storage, port).await,
        Some(Command::Quit) => launch::quit(&storage),
        Some(Command::Organiser(command)) => command.run(&storage).await,
        Some(Command::Archive(command)) => command.run(&storage).await,
        Some(Command::Backup { file }) => backup::back_up(&storage, &file).await,
        Some(Command::Restore { file }) => backup::restore(&storage, &file).await,
        Some(Command::DatabaseUrl) => {
            let database = Database::open(storage.location()?).await?;
            say(database.url());
            database.close().await;
            Ok(())
        }
    }
}

/// Opens the database for `work`, and closes it however that ends.
async fn with_app(
    storage: &Storage,
    work: impl AsyncFnOnce(App) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let Opened { database, app } = Opened::at(storage.location()?, storage.data_dir().ok()).await?;
    let done: anyhow::Result<()> = work(app).await;
    database.close().await;
    done
}

/// Like `println!`, but a closed pipe does not bring the server down.
fn say(text: &str) {
    writeln!(std::io::stdout(), "{text}").ok();
}
