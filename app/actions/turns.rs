//! Work that takes so much memory that a process does only one piece of it at a time.

use std::time::Duration;

use tokio::sync::{Mutex, MutexGuard};

use super::off_thread;
use crate::error::{Error, Kind, Result};

const LONGEST_WAIT: Duration = Duration::from_secs(30);

pub(super) struct Turns {
    current: Mutex<()>,
    /// What someone is told who has waited too long.
    refusal: &'static str,
}

/// The next in line begins when this is dropped.
pub(super) type Turn = MutexGuard<'static, ()>;

impl Turns {
    pub const fn new(refusal: &'static str) -> Self {
        Self { current: Mutex::const_new(()), refusal }
    }

    pub async fn take(&'static self) -> Result<Turn> {
        match tokio::time::timeout(LONGEST_WAIT, self.current.lock()).await {
            Ok(turn) => Ok(turn),
            Err(_) => Err(Error::new(Kind::TooFast, self.refusal)),
        }
    }

    /// The work keeps the turn, since it goes on even if the request is dropped.
    pub async fn run<T: Send + 'static>(
        &'static self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let turn: Turn = self.take().await?;
        off_thread(move || {
            let outcome: Result<T> = work();
            drop(turn);
            outcome
        })
        .await
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn work_keeps_its_turn_when_its_request_is_dropped() {
        static TURNS: Turns = Turns::new("Busy.");
        let (finish, finished) = mpsc::channel::<()>();
        assert!(TURNS.run(move || Ok(finished.recv().is_ok())).now_or_never().is_none());
        assert!(TURNS.current.try_lock().is_err());
        finish.send(()).unwrap();
        assert!(TURNS.take().await.is_ok());
    }
}
