//! When a whole hall reports at once, its reports go before anything that only reads.
//!
//! Each saved report makes pages load, and those would take the processor and the database from the reports that are
//! still waiting. They would also be out of date at once.

use std::time::Duration;

use tokio::sync::watch;
use tokio::time::Instant;

/// So many unsaved reports are a rush.
const CROWD: usize = 16;
/// However long a rush lasts, no reader waits longer for it.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// How many reports this process has taken and not yet answered.
#[derive(Default)]
pub struct Rush(watch::Sender<usize>);

/// One of those reports, until it is dropped.
pub struct Unsaved<'a>(&'a Rush);

impl Rush {
    pub fn join(&self) -> Unsaved<'_> {
        self.0.send_if_modified(|unsaved| {
            *unsaved += 1;
            false
        });
        Unsaved(self)
    }

    /// Returns at once unless there is a rush. `since` is when the reader began to wait.
    pub async fn give_way(&self, since: Instant) {
        if *self.0.borrow() < CROWD {
            return;
        }
        let mut unsaved: watch::Receiver<usize> = self.0.subscribe();
        drop(
            tokio::time::timeout_at(since + LONGEST_WAIT, unsaved.wait_for(|unsaved| *unsaved < CROWD)).await,
        );
    }
}

impl Drop for Unsaved<'_> {
    fn drop(&mut self) {
        // Only the end of a rush wakes those who wait.
        self.0.0.send_if_modified(|unsaved| {
            *unsaved -= 1;
            *unsaved == CROWD - 1
        });
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_reader_waits_only_while_a_crowd_of_reports_is_unsaved() {
        let rush = Rush::default();
        let mut unsaved: Vec<_> = (1..CROWD).map(|_| rush.join()).collect();
        assert_eq!(rush.give_way(Instant::now()).now_or_never(), Some(()));

        unsaved.extend([rush.join(), rush.join()]);
        let mut reader = Box::pin(rush.give_way(Instant::now() + Duration::from_secs(3600)));
        for answer in [None, None, Some(())] {
            assert_eq!((&mut reader).now_or_never(), answer);
            unsaved.pop();
        }
    }

    #[tokio::test]
    async fn a_rush_that_never_ends_lets_a_reader_through() {
        let rush = Rush::default();
        let _unsaved: Vec<_> = (0..CROWD).map(|_| rush.join()).collect();
        let reader = rush.give_way(Instant::now() - LONGEST_WAIT);
        assert!(tokio::time::timeout(Duration::from_secs(60), reader).await.is_ok());
    }
}
