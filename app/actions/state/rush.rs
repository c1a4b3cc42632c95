//! The order of work when a whole hall asks at once: reports go first, and readers take turns.
//!
//! Each saved report makes pages load. Those would take the processor and the database from the reports that are
//! still waiting, and would be out of date at once. A reader that waits here holds little but its connection.

use std::time::Duration;

use tokio::sync::{Semaphore, SemaphorePermit, watch};
use tokio::time::Instant;

/// So many unsaved reports are a rush.
const CROWD: usize = 16;
/// However long a rush lasts, no reader waits longer for its end.
const LONGEST_WAIT: Duration = Duration::from_secs(1);
const MOST_READERS: usize = 256;
/// Of work that can wait, no more than this is in the readers' queue.
const MOST_PATIENT: usize = 64;

pub struct Rush {
    /// How many reports this process has taken and not yet answered.
    unsaved: watch::Sender<usize>,
    readers: Semaphore,
    patient: Semaphore,
}

/// Counts as one of those reports until it is dropped.
pub struct UnsavedReport<'a>(&'a Rush);

/// The next reader begins when this is dropped.
pub struct ReadersTurn<'a> {
    _permit: Option<SemaphorePermit<'a>>,
    /// Whether there was a rush, or a queue.
    pub was_crowded: bool,
}

impl Default for Rush {
    fn default() -> Self {
        Self {
            unsaved: watch::Sender::new(0),
            readers: Semaphore::new(MOST_READERS),
            patient: Semaphore::new(MOST_PATIENT),
        }
    }
}

impl Rush {
    pub fn add_report(&self) -> UnsavedReport<'_> {
        self.unsaved.send_if_modified(|unsaved| {
            *unsaved += 1;
            false
        });
        UnsavedReport(self)
    }

    pub async fn wait_to_read(&self) -> ReadersTurn<'_> {
        self.wait_to_read_by(Instant::now() + LONGEST_WAIT).await
    }

    /// For work that nobody has asked for yet. It lets the requests that have come go first.
    pub async fn wait_for_calm(&self) {
        let deadline: Instant = Instant::now() + LONGEST_WAIT;
        let _place: Option<SemaphorePermit<'_>> = self.patient.acquire().await.ok();
        self.wait_to_read_by(deadline).await;
    }

    async fn wait_to_read_by(&self, deadline: Instant) -> ReadersTurn<'_> {
        let had_queue: bool = self.readers.available_permits() == 0;
        // The semaphore is never closed.
        let permit: Option<SemaphorePermit<'_>> = self.readers.acquire().await.ok();
        let is_rush: bool = *self.unsaved.borrow() >= CROWD;
        if is_rush {
            let mut unsaved: watch::Receiver<usize> = self.unsaved.subscribe();
            drop(tokio::time::timeout_at(deadline, unsaved.wait_for(|unsaved| *unsaved < CROWD)).await);
        }
        ReadersTurn { _permit: permit, was_crowded: had_queue || is_rush }
    }
}

impl Drop for UnsavedReport<'_> {
    fn drop(&mut self) {
        // Only the end of a rush wakes the readers.
        self.0.unsaved.send_if_modified(|unsaved| {
            *unsaved -= 1;
            *unsaved == CROWD - 1
        });
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use tokio::task::unconstrained;

    use super::*;

    const NEVER: Duration = Duration::from_secs(3600);

    fn crowded(turn: Option<ReadersTurn<'_>>) -> Option<bool> {
        turn.map(|turn| turn.was_crowded)
    }

    #[tokio::test]
    async fn a_reader_waits_only_while_a_crowd_of_reports_is_unsaved() {
        let rush = Rush::default();
        let mut unsaved: Vec<_> = (1..CROWD).map(|_| rush.add_report()).collect();
        assert_eq!(crowded(rush.wait_to_read().now_or_never()), Some(false));

        unsaved.extend([rush.add_report(), rush.add_report()]);
        let mut reader = Box::pin(rush.wait_to_read_by(Instant::now() + NEVER));
        for answer in [None, None, Some(true)] {
            assert_eq!(crowded((&mut reader).now_or_never()), answer);
            unsaved.pop();
        }
    }

    #[tokio::test]
    async fn a_rush_that_never_ends_lets_a_reader_through() {
        let rush = Rush::default();
        let _unsaved: Vec<_> = (0..CROWD).map(|_| rush.add_report()).collect();
        assert!(rush.wait_to_read_by(Instant::now()).await.was_crowded);
    }

    #[tokio::test]
    async fn one_reader_too_many_waits_for_another_to_finish() {
        let rush = Rush::default();
        let mut turns = Vec::new();
        for _ in 0..MOST_READERS {
            turns.push(rush.wait_to_read().await);
        }
        let mut last = Box::pin(unconstrained(rush.wait_to_read()));
        assert_eq!(crowded((&mut last).now_or_never()), None);
        turns.pop();
        assert_eq!(crowded(last.now_or_never()), Some(true));
    }

    #[tokio::test]
    async fn a_reader_overtakes_all_but_a_little_of_the_work_that_can_wait() {
        let rush = Rush::default();
        let mut turns = Vec::new();
        for _ in 0..MOST_READERS {
            turns.push(rush.wait_to_read().await);
        }
        let mut patient: Vec<_> =
            (0..2 * MOST_PATIENT).map(|_| Box::pin(unconstrained(rush.wait_for_calm()))).collect();
        let mut finish = || {
            patient.retain_mut(|work| work.now_or_never().is_none());
            patient.len()
        };
        assert_eq!(finish(), 2 * MOST_PATIENT);
        let mut reader = Box::pin(unconstrained(rush.wait_to_read()));
        assert_eq!(crowded((&mut reader).now_or_never()), None);

        turns.pop();
        assert_eq!(finish(), MOST_PATIENT);
        assert_eq!(crowded(reader.now_or_never()), Some(true));
        assert_eq!(finish(), 0);
    }
}
