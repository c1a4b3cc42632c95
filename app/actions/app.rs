use std::path::PathBuf;
use std::sync::{Arc, PoisonError, RwLock};

use super::secrets::{self, LinkKey};
use super::state::archivist::Archivist;
use super::state::hub::Hub;
use super::state::intent::Intent;
use super::state::limits::Limits;
use super::state::open_events::OpenEvents;
use super::state::rush::{ReadersTurn, Rush};
use crate::database::Pool;
use crate::error::{Error, Result};
use crate::files::archive::Spool;
use crate::mail::Mailer;
use crate::store::outbox::Letter;
use crate::store::{self, Conn, Transaction};

/// What every action needs. Cheap to clone.
#[derive(Clone)]
pub struct App {
    pub(super) pool: Pool,
    pub(super) key: Arc<LinkKey>,
    pub(super) open_events: Arc<OpenEvents>,
    pub(super) limits: Arc<Limits>,
    pub(super) hub: Arc<Hub>,
    pub(super) rush: Arc<Rush>,
    pub(super) archivist: Arc<Archivist>,
    /// Of the request that this copy serves.
    pub(super) intent: Intent,
    mailer: Arc<RwLock<Option<Arc<Mailer>>>>,
}

impl App {
    pub async fn new(pool: Pool) -> Result<Self> {
        let key = store::accounts::link_key(&mut *pool.get().await?, &secrets::random_bytes::<32>()?).await?;
        Ok(Self {
            pool,
            key: Arc::new(LinkKey::new(&key)?),
            open_events: Arc::default(),
            limits: Arc::default(),
            hub: Arc::default(),
            rush: Arc::default(),
            archivist: Arc::default(),
            intent: Intent::default(),
            mailer: Arc::default(),
        })
    }

    /// For every copy of this `App`, from now on.
    pub fn set_mailer(&self, mailer: Option<Mailer>) {
        *self.mailer.write().unwrap_or_else(PoisonError::into_inner) = mailer.map(Arc::new);
    }

    /// Where events are archived.
    #[must_use]
    pub fn with_data_dir(self, data_dir: Option<PathBuf>) -> Self {
        Self { archivist: Arc::new(Archivist::new(data_dir)), ..self }
    }

    #[must_use]
    pub fn with_intent(self, intent: Intent) -> Self {
        Self { intent, ..self }
    }

    /// For a write outside any event. It refuses a form that has been saved before.
    pub(super) async fn transaction(&self) -> Result<Transaction> {
        let mut transaction = Transaction::begin(&self.pool).await?;
        self.intent.take_receipt(transaction.conn()).await?;
        Ok(transaction)
    }

    pub(super) async fn commit(&self, transaction: Transaction) -> Result<()> {
        transaction.commit().await?;
        self.intent.note_saved(Vec::new());
        Ok(())
    }

    pub fn mailer(&self) -> Result<Arc<Mailer>> {
        let mailer: Option<Arc<Mailer>> = self.mailer.read().unwrap_or_else(PoisonError::into_inner).clone();
        mailer.ok_or_else(|| Error::conflict("This server sends no mail. Ask whoever runs it."))
    }

    /// In the transaction of the change that it tells of, so that neither is saved without the other. It does
    /// nothing on a server that sends no mail.
    pub(super) async fn queue_mail(&self, conn: &mut Conn, letter: &Letter) -> Result<()> {
        if self.mailer().is_err() {
            return Ok(());
        }
        store::outbox::add(conn, letter).await
    }

    /// An empty one, for an archive on its way in or out.
    pub fn spool(&self) -> Spool {
        Spool::new(self.archivist.data_dir.clone())
    }

    pub async fn wait_to_read(&self) -> ReadersTurn<'_> {
        self.rush.wait_to_read().await
    }

    pub async fn check_health(&self) -> Result<()> {
        store::ping(&mut *self.pool.get().await?).await
    }
}

/// Runs heavy work where it holds up no other request.
pub async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(Error::internal)?
}
