//! The one-use secrets that open "This computer".
//!
//! A loopback address proves nothing, since a proxy has one too. A ticket is a file in a private folder, so only a
//! program of this user's can issue one, and deleting the file is what spends it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use adjutant_domain::text;
use sha2::{Digest, Sha256};

use super::private_folder;
use crate::actions::random_token;

const FOLDER: &str = "tickets";
/// Long enough for a slow browser to start, or for someone to copy the link.
const LIFETIME: Duration = Duration::from_secs(600);

pub fn issue(data_dir: &Path) -> anyhow::Result<String> {
    let secret: String = random_token()?;
    let folder: PathBuf = private_folder(data_dir)?.join(FOLDER);
    fs::create_dir_all(&folder)?;
    for old in fs::read_dir(&folder)?.flatten().map(|entry| entry.path()).filter(|path| !is_fresh(path)) {
        fs::remove_file(old).ok();
    }
    File::create(folder.join(file_name(&secret)))?;
    Ok(secret)
}

pub(super) fn redeem(data_dir: &Path, secret: &str) -> bool {
    let Ok(folder) = private_folder(data_dir) else { return false };
    let ticket: PathBuf = folder.join(FOLDER).join(file_name(secret));
    is_fresh(&ticket) && fs::remove_file(ticket).is_ok()
}

fn file_name(secret: &str) -> String {
    text::hex(&Sha256::digest(secret))
}

fn is_fresh(ticket: &Path) -> bool {
    let issued = fs::metadata(ticket).and_then(|file| file.modified());
    issued.is_ok_and(|issued| issued.elapsed().unwrap_or_default() < LIFETIME)
}
