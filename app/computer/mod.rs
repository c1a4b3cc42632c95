//! The laptop that a double click has started Adjutant on: what its pages and the launcher share.

pub mod awake;
pub mod backups;
pub mod daily;
pub mod preferences;
pub mod tickets;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use chrono::{DateTime, Local};
use preferences::Preferences;
use tokio::sync::{mpsc, oneshot};

use crate::actions::{random_token, same_secret};
use crate::database::backup::Backup;
use crate::error::{Error, Result};
use crate::site::Site;

/// Cheap to clone.
#[derive(Clone)]
pub struct Computer(Arc<Shared>);

struct Shared {
    data_dir: PathBuf,
    site: Site,
    /// Held by each browser that has handed in a ticket.
    key: String,
    orders: mpsc::UnboundedSender<Order>,
    state: Mutex<State>,
    /// Locked while the daily backup is written.
    daily_tried_at: tokio::sync::Mutex<Option<DateTime<Local>>>,
}

#[derive(Clone, Default)]
pub struct State {
    pub phase: Phase,
    /// Differs each time that the database is opened. A form from an earlier time must not quit or restore.
    pub opening: String,
    pub preferences: Preferences,
    /// Why phones cannot be let in on a network where they should be.
    pub door_failure: Option<String>,
    pub daily_failure: Option<String>,
    pub sleep: awake::Sleep,
    /// How a restore went, until a page has said so.
    pub restored: Option<Result<String, String>>,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Starting,
    Running,
    Restoring,
    /// With the cause, in words.
    Failed(String),
    Stopping,
}

/// What only the launcher can do.
pub enum Order {
    /// Acts on the preferences now, and says when it has.
    Apply(oneshot::Sender<()>),
    /// Answers with the demo's address, or with why it has not started.
    OpenDemo(oneshot::Sender<Result<String, String>>),
    /// Closes the database, and opens it again.
    Reopen(Option<Backup>),
    Quit,
}

/// For the launcher's own files. Only this user can enter it.
pub fn private_folder(data_dir: &Path) -> io::Result<PathBuf> {
    let folder: PathBuf = data_dir.join("launcher");
    std::fs::create_dir_all(&folder)?;
    #[cfg(unix)]
    std::fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    Ok(folder)
}

pub fn log_file(data_dir: &Path) -> PathBuf {
    data_dir.join("adjutant.log")
}

impl Computer {
    pub fn new(data_dir: PathBuf, site: Site) -> Result<(Self, mpsc::UnboundedReceiver<Order>)> {
        let (orders, inbox) = mpsc::unbounded_channel();
        let state: Mutex<State> =
            Mutex::new(State { preferences: Preferences::load(&data_dir), ..State::default() });
        let shared: Shared = Shared {
            data_dir,
            site,
            key: random_token()?,
            orders,
            state,
            daily_tried_at: Default::default(),
        };
        Ok((Self(Arc::new(shared)), inbox))
    }

    pub fn data_dir(&self) -> &Path {
        &self.0.data_dir
    }

    pub fn site(&self) -> &Site {
        &self.0.site
    }

    /// The key to these pages, in exchange for a ticket that has not been used.
    pub fn admit(&self, ticket: &str) -> Option<&str> {
        tickets::redeem(self.data_dir(), ticket).then_some(&self.0.key)
    }

    pub fn opens_with(&self, key: &str) -> bool {
        same_secret(key, &self.0.key)
    }

    /// As it is at this moment.
    pub fn state(&self) -> State {
        self.lock().clone()
    }

    pub fn update<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        change(&mut self.lock())
    }

    /// Saves the change, and returns once it has taken effect.
    pub async fn prefer(&self, change: impl FnOnce(&mut Preferences)) -> Result<()> {
        self.update(|state| -> Result<()> {
            let mut preferences: Preferences = state.preferences.clone();
            change(&mut preferences);
            preferences.save(self.data_dir()).map_err(|cause| {
                Error::conflict(format!("That could not be saved in Adjutant’s data folder: {cause}."))
            })?;
            state.preferences = preferences;
            Ok(())
        })?;
        self.ask(Order::Apply).await
    }

    /// Returns its address.
    pub async fn open_demo(&self) -> Result<String> {
        self.ask(Order::OpenDemo)
            .await?
            .map_err(|cause| Error::conflict(format!("The demo could not start: {cause}.")))
    }

    pub fn check_is_current(&self, opening: &str) -> Result<()> {
        if opening != self.lock().opening {
            return Err(Error::conflict(
                "Nothing was done, because that page was out of date: Adjutant has started again or restored a backup since.",
            ));
        }
        Ok(())
    }

    /// If one is under way, this is the same press again, and does nothing.
    pub fn restore(&self, backup: Backup) -> Result<()> {
        let mut state: MutexGuard<'_, State> = self.lock();
        match state.phase {
            Phase::Running | Phase::Failed(_) => {}
            Phase::Restoring => return Ok(()),
            Phase::Starting | Phase::Stopping => return Err(busy()),
        }
        state.phase = Phase::Restoring;
        self.order(Order::Reopen(Some(backup)));
        Ok(())
    }

    pub fn try_again(&self) {
        let mut state: MutexGuard<'_, State> = self.lock();
        if let Phase::Failed(_) = state.phase {
            state.phase = Phase::Starting;
            self.order(Order::Reopen(None));
        }
    }

    pub fn quit(&self) {
        self.lock().phase = Phase::Stopping;
        self.order(Order::Quit);
    }

    async fn ask<T>(&self, order: impl FnOnce(oneshot::Sender<T>) -> Order) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        self.order(order(reply));
        answer.await.map_err(|_| busy())
    }

    fn order(&self, order: Order) {
        // It fails only once the launcher has ended.
        self.0.orders.send(order).ok();
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn busy() -> Error {
    Error::conflict("Adjutant is starting, stopping or restoring a backup. Wait a moment, and try again.")
}
