//! One query for everyone who asks at about the same time.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::OnceCell;
use tokio::time::Instant;

const LONGEST_PAUSE: Duration = Duration::from_millis(250);

/// Those who ask while a read is under way share the next one. So nobody gets an answer from before
/// they asked, as they could from a cache, and a crowd costs little more than one caller.
pub(super) struct SharedRead<T> {
    next: Mutex<Arc<OnceCell<T>>>,
    /// Held during a read. It has the time before which the next must not begin, if there is one.
    turn: tokio::sync::Mutex<Option<Instant>>,
}

impl<T> Default for SharedRead<T> {
    fn default() -> Self {
        Self { next: Mutex::default(), turn: tokio::sync::Mutex::default() }
    }
}

impl<T: Clone> SharedRead<T> {
    /// If the caller whose `read` is being run gives up, another's takes its place.
    pub(super) async fn get(&self, read: impl AsyncFnOnce() -> T) -> T {
        self.share(false, read).await
    }

    /// For a costly read. While a crowd keeps asking, each read is followed by a pause as long as
    /// itself, which leaves time for the writers.
    pub(super) async fn get_paced(&self, read: impl AsyncFnOnce() -> T) -> T {
        self.share(true, read).await
    }

    async fn share(&self, is_paced: bool, read: impl AsyncFnOnce() -> T) -> T {
        let answer = Arc::clone(&self.next());
        answer.get_or_init(|| self.read_in_turn(is_paced, read)).await.clone()
    }

    async fn read_in_turn(&self, is_paced: bool, read: impl AsyncFnOnce() -> T) -> T {
        let mut turn = self.turn.lock().await;
        if let Some(end_of_pause) = turn.take() {
            tokio::time::sleep_until(end_of_pause).await;
        }
        // Whoever asks from now on must wait for a later read.
        *self.next() = Arc::default();
        let began = Instant::now();
        let value = read().await;
        let has_queue = Arc::strong_count(&self.next()) > 1;
        if is_paced && has_queue {
            *turn = Some(Instant::now() + began.elapsed().min(LONGEST_PAUSE));
        }
        value
    }

    fn next(&self) -> MutexGuard<'_, Arc<OnceCell<T>>> {
        self.next.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use futures_util::FutureExt;
    use futures_util::future::{join_all, pending};

    use super::*;

    #[tokio::test]
    async fn those_who_ask_during_a_read_share_the_next() {
        let (shared, reads) = (SharedRead::default(), Cell::new(0));
        let read = async || {
            let number = reads.replace(reads.get() + 1);
            tokio::task::yield_now().await;
            number
        };
        assert_eq!(join_all([(); 4].map(|()| shared.get(read))).await, [0, 1, 1, 1]);
        assert_eq!(shared.get(read).await, 2);
    }

    #[tokio::test]
    async fn a_paced_read_calls_for_a_pause_only_if_it_leaves_a_queue() {
        let (shared, read) = (SharedRead::default(), async || tokio::task::yield_now().await);
        let [mut first, mut second] = [(); 2].map(|()| Box::pin(shared.get_paced(read)));
        assert_eq!(((&mut first).now_or_never(), (&mut second).now_or_never()), (None, None));
        first.await;
        drop(second);
        assert!(shared.turn.lock().await.is_some());
        shared.get_paced(read).await;
        assert!(shared.turn.lock().await.is_none());
    }

    #[tokio::test]
    async fn an_abandoned_read_holds_nobody_up() {
        let shared = SharedRead::default();
        assert_eq!(shared.get(pending).now_or_never(), None);
        assert_eq!(shared.get(async || 7).await, 7);
    }
}
