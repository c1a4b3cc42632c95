//! Telling a full disk from any other reason for the database to be down.

use std::path::Path;

/// How PostgreSQL, and so [`diagnose`], reports one.
pub const DISK_FULL: &str = "No space left on device";

/// PostgreSQL stops when it has no room for another file of its log, which takes 16 MB.
const LEAST_ROOM: u64 = 32 * 1024 * 1024;

/// Adds the likely cause to a failure to connect. A server that has stopped for want of room cannot say so itself.
pub(super) fn diagnose(error: anyhow::Error, data_dir: &Path) -> anyhow::Error {
    match fs4::available_space(data_dir) {
        Ok(room) if room < LEAST_ROOM => {
            error.context(format!("{DISK_FULL}: free some on the disk that holds {}", data_dir.display()))
        }
        _ => error,
    }
}
