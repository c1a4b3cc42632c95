//! Mail that is yet to be sent.

use super::App;
use super::access::Staff;
use super::duties::Attend;
use crate::error::Result;

/// Runs for ever.
pub async fn run(_app: App) {}

/// For the desk, if any of the event's mail has failed.
pub async fn warning(_staff: &Staff<Attend>) -> Result<Option<String>> {
    Ok(None)
}
