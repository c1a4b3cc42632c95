//! Making connections, and the pool that shares them.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use diesel::ConnectionError;
use diesel::dsl::sql;
use diesel::sql_types::Bool;
use diesel_async::pooled_connection::deadpool::{Hook, HookError};
use diesel_async::pooled_connection::{AsyncDieselConnectionManager, ManagerConfig, RecyclingMethod};
use diesel_async::{AsyncPgConnection, RunQueryDsl};
use futures_util::FutureExt;
use tokio::runtime::{Builder, Handle};
use tokio::sync::oneshot;

use super::address::Address;
use super::disk;

/// Connections to the database. In an outage `get` fails within seconds, and afterwards it works again.
pub type Pool = diesel_async::pooled_connection::deadpool::Pool<AsyncPgConnection>;

const MAX_CONNECTIONS: usize = 16;
/// How long a caller queues when every connection is in use.
const MAX_WAIT: Duration = Duration::from_secs(10);

/// Opens connections, and drives their sockets on a thread of its own.
///
/// Each web worker has its own runtime. A connection driven by the worker that happened to open it
/// would stall whenever that worker was busy, and die with it.
pub(super) struct Connector {
    address: Arc<Address>,
    /// Where the server keeps its files, if it is the built-in one.
    folder: Option<PathBuf>,
    runtime: Handle,
    /// The thread ends when this is dropped.
    _keep_alive: oneshot::Sender<()>,
}

/// When a new connection was last found to be read-only. Such a one would stay so after the database had
/// been put right, so no connection from then or earlier is used again.
#[derive(Clone, Default)]
struct LastReadOnly(Arc<Mutex<Option<Instant>>>);

impl LastReadOnly {
    fn noting(self) -> Hook<AsyncPgConnection> {
        Hook::async_fn(move |connection: &mut AsyncPgConnection, _| {
            let last = Arc::clone(&self.0);
            Box::pin(async move {
                let asked = diesel::select(sql::<Bool>("current_setting('transaction_read_only')::boolean"));
                if asked.get_result::<bool>(connection).await == Ok(true) {
                    *last.lock().unwrap_or_else(PoisonError::into_inner) = Some(Instant::now());
                }
                Ok(())
            })
        })
    }

    fn discarding(self) -> Hook<AsyncPgConnection> {
        Hook::sync_fn(move |_, metrics| match *self.0.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(last) if metrics.created <= last => Err(HookError::message("it may be read-only")),
            _ => Ok(()),
        })
    }
}

impl Connector {
    pub(super) fn new(address: Address, folder: Option<PathBuf>) -> anyhow::Result<Self> {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let handle = runtime.handle().clone();
        let (keep_alive, dropped) = oneshot::channel();
        thread::Builder::new().name("database".into()).spawn(move || runtime.block_on(dropped))?;
        Ok(Self { address: Arc::new(address), folder, runtime: handle, _keep_alive: keep_alive })
    }

    pub(super) async fn connect(&self) -> anyhow::Result<AsyncPgConnection> {
        let address = Arc::clone(&self.address);
        let connected = self.runtime.spawn(async move { address.connect().await }).await?;
        let connected = connected.with_context(|| format!("cannot connect to {}", self.address));
        match &self.folder {
            Some(folder) => connected.map_err(|error| disk::diagnose(error, folder)),
            None => connected,
        }
    }

    pub(super) fn into_pool(self) -> anyhow::Result<Pool> {
        let connector = Arc::new(self);
        let mut config = ManagerConfig::default();
        // The driving thread sees a socket close, so a checkout needs no round trip to find out.
        config.recycling_method = RecyclingMethod::Fast;
        config.custom_setup = Box::new(move |_url| {
            let connector = Arc::clone(&connector);
            async move {
                let connected = connector.connect().await;
                connected.map_err(|error| ConnectionError::BadConnection(format!("{error:#}")))
            }
            .boxed()
        });
        let read_only = LastReadOnly::default();
        Ok(Pool::builder(AsyncDieselConnectionManager::new_with_config("", config))
            .post_create(read_only.clone().noting())
            .pre_recycle(read_only.discarding())
            .max_size(MAX_CONNECTIONS)
            .wait_timeout(Some(MAX_WAIT))
            .runtime(deadpool::Runtime::Tokio1)
            .build()?)
    }
}
