//! `adjutant launch` and `adjutant quit`.

use std::fs::{self, File};
use std::path::PathBuf;

use super::{Storage, say};
use crate::computer;
use crate::disk::rotate_log;
use crate::launcher::{self, Greeting};

/// It prints one line, by which the downloads' starter knows whether it has anything to show.
pub(super) async fn launch(storage: &Storage, port: Option<u16>) -> anyhow::Result<()> {
    let greet = |greeting: Greeting| match greeting {
        Greeting::Opened { origin } => say(&format!("Adjutant is at {origin}")),
        Greeting::NoBrowser { link } => {
            say(&format!("No browser could be started. Open this address in yours: {link}"))
        }
    };
    launcher::run(&std::path::absolute(storage.data_dir()?)?, port, greet).await
}

pub(super) fn quit(storage: &Storage) -> anyhow::Result<()> {
    launcher::quit(&storage.data_dir()?)
}

/// A double click has no terminal to log to. If the folder is unfit for this, the launcher soon says so.
pub(super) fn open_log(storage: &Storage) -> Option<File> {
    let data_dir: PathBuf = storage.data_dir().ok()?;
    fs::create_dir_all(&data_dir).ok()?;
    let path: PathBuf = computer::log_file(&data_dir);
    rotate_log(&path);
    File::options().create(true).append(true).open(path).ok()
}
