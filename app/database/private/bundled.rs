//! The PostgreSQL that comes in a download. Only the major version that made a cluster can read it, and the
//! next download may bring another. So the data folder keeps a copy of the programs with the data.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::layout::{Layout, cannot_write};
use super::programs::{self, Programs};

/// Copies the download's programs to the data folder, unless they are there.
pub fn keep(data_dir: &Path) -> anyhow::Result<()> {
    let Some(bundled) = Programs::bundled() else { return Ok(()) };
    let kept: PathBuf = Layout::create(data_dir)?.kept_programs();
    let (copy, unfinished) = (kept.join(bundled.major().to_string()), kept.join("unfinished"));
    if copy.exists() {
        return Ok(());
    }
    let copying = dircpy::CopyBuilder::new(bundled.root(), &unfinished).overwrite(true).run();
    copying.and_then(|()| fs::rename(&unfinished, &copy)).with_context(|| cannot_write(&kept))
}

/// Whether the download has a later major version than the one that made the cluster.
pub fn is_newer_than_cluster(data_dir: &Path) -> anyhow::Result<bool> {
    let Some(bundled) = Programs::bundled() else { return Ok(false) };
    Ok(bundled.major() > programs::major_of_cluster(&Layout::create(data_dir)?)?)
}

/// Deletes the copies that the cluster no longer needs.
pub fn forget_older(data_dir: &Path) -> anyhow::Result<()> {
    let layout: Layout = Layout::create(data_dir)?;
    let major: u32 = programs::major_of_cluster(&layout)?;
    for older in (0..major).map(|older| layout.kept_programs().join(older.to_string())) {
        // One that is in use stays behind, and does no harm.
        fs::remove_dir_all(older).ok();
    }
    Ok(())
}
