//! The connection to PostgreSQL: a server that the user names, or a private one that the program runs.

mod address;
mod advice;
pub mod backup;
mod disk;
mod migrate;
mod pool;
mod private;
mod sharing;
#[cfg(test)]
#[cfg(unix)]
mod tests;
mod tls;
pub mod upgrade;

use std::path::PathBuf;

use address::Address;
pub use advice::without_commands;
pub use disk::DISK_FULL;
use pool::Connector;
pub use pool::Pool;
use private::PrivateServer;
pub use private::{default_data_dir, stop_if_unused};
use tokio::task::spawn_blocking;

/// Where the data is kept. Not `Debug`, since a URL may hold a password.
#[derive(Clone)]
pub enum Location {
    /// A private PostgreSQL under this data folder, which is made if need be.
    Private(PathBuf),
    /// A server that someone else runs.
    Server {
        url: String,
        /// Authorities that may vouch for the server. Implies `sslmode=verify-full` if the URL has no mode.
        ca_file: Option<PathBuf>,
    },
}

/// An open database whose schema is up to date.
///
/// Dropping it does what [`close`](Self::close) does, but blocks the thread meanwhile.
pub struct Database {
    url: String,
    pool: Pool,
    private: Option<PrivateServer>,
}

/// A server that is running, with its schema as it was found.
struct Reached {
    url: String,
    address: Address,
    private: Option<PrivateServer>,
}

impl Reached {
    /// Starts or joins the built-in server, or makes sure that the named one will do.
    async fn at(location: Location) -> anyhow::Result<Self> {
        let (url, private) = match location {
            Location::Private(data_dir) => {
                let join =
                    move || PrivateServer::join(&data_dir).map_err(|error| disk::diagnose(error, &data_dir));
                let server = spawn_blocking(join).await??;
                (server.url(), Some(server))
            }
            Location::Server { url, ca_file: Some(file) } => (address::with_ca_file(&url, &file)?, None),
            Location::Server { url, ca_file: None } => (url, None),
        };
        let address = Address::parse(&url)?;
        if private.is_none() {
            sharing::refuse_transaction_pooler(&address).await?;
        }
        Ok(Self { url, address, private })
    }
}

impl Database {
    /// Starts, joins or connects to the server, and runs any migrations that are due.
    pub async fn open(location: Location) -> anyhow::Result<Self> {
        let Reached { url, address, private } = Reached::at(location).await?;
        let connector = Connector::new(address, private.as_ref().map(PrivateServer::folder))?;
        migrate::run(connector.connect().await?, migrate::EMBEDDED).await?;
        Ok(Self { url, pool: connector.into_pool()?, private })
    }

    /// A handle on the pool, which may be used from any thread and any Tokio runtime.
    pub fn pool(&self) -> Pool {
        self.pool.clone()
    }

    /// A URL for `psql`, `pg_dump` or another Adjutant. It may hold a password: keep it out of logs.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Closes the pool, and stops a private server that no other process is using.
    pub async fn close(self) {
        self.pool.close();
        if let Some(server) = self.private
            && let Err(error) = spawn_blocking(move || drop(server)).await
        {
            tracing::error!("could not stop PostgreSQL: {error}");
        }
    }
}
