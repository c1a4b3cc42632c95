//! Forgetting the forms that were saved long ago.

use std::time::Duration;

use chrono::{TimeDelta, Utc};

use super::App;
use crate::error::Result;
use crate::store;

/// Longer than any phone keeps trying to send a form.
const RECEIPTS_LAST: TimeDelta = TimeDelta::days(30);
const TIDY_EVERY: Duration = Duration::from_secs(3600);

/// Runs for ever.
pub async fn forget_old(app: App) {
    loop {
        tokio::time::sleep(TIDY_EVERY).await;
        if let Err(error) = forget_once(&app).await {
            tracing::warn!("could not forget old forms: {error}");
        }
    }
}

async fn forget_once(app: &App) -> Result<()> {
    store::receipts::forget_before(&mut *app.pool.get().await?, Utc::now() - RECEIPTS_LAST).await
}
