//! One query for everyone who asks at about the same time.

use std::sync::{Arc, Mutex, PoisonError};

use tokio::sync::OnceCell;

/// Those who ask while a read is under way share the next one. So nobody gets an answer from before
/// they asked, as they could from a cache, and a crowd costs little more than one caller.
pub(super) struct SharedRead<T> {
    next: Mutex<Arc<OnceCell<T>>>,
    turn: tokio::sync::Mutex<()>,
}

impl<T> Default for SharedRead<T> {
    fn default() -> Self {
        Self { next: Mutex::default(), turn: tokio::sync::Mutex::default() }
    }
}

impl<T: Clone> SharedRead<T> {
    /// If the caller whose `read` is being run gives up, another's takes its place.
    pub(super) async fn get(&self, read: impl AsyncFnOnce() -> T) -> T {
        let answer = Arc::clone(&self.next.lock().unwrap_or_else(PoisonError::into_inner));
        let lead = async || {
            let _turn = self.turn.lock().await;
            *self.next.lock().unwrap_or_else(PoisonError::into_inner) = Arc::default();
            read().await
        };
        answer.get_or_init(lead).await.clone()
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
    async fn an_abandoned_read_holds_nobody_up() {
        let shared = SharedRead::default();
        assert_eq!(shared.get(pending).now_or_never(), None);
        assert_eq!(shared.get(async || 7).await, 7);
    }
}
