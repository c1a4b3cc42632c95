//! One launcher for each data folder. The system releases its lock when it ends, however it ends.

use std::fs::{self, File, TryLockError};
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Context;

use crate::computer::private_folder;
use crate::server::{self, USUAL_PORT};

/// Held by the launcher that is running.
const RUNNING: &str = "running.lock";
/// Held while a launcher finds out whether it is the first, so that a second never reads a port that is out of date.
const TURN: &str = "turn.lock";
/// The port in use, or the last one, which printed links have in them.
const PORT: &str = "port";
/// While this file exists, the launcher is to quit or is quitting.
const QUIT: &str = "quit";
const PORTS_TRIED: u16 = 20;
const LOOK_EVERY: Duration = Duration::from_millis(200);
const TIME_TO_QUIT: Duration = Duration::from_secs(60);

pub enum Claim {
    First(Instance, TcpListener),
    Taken { port: u16 },
}

pub struct Instance {
    folder: PathBuf,
    _running: File,
}

pub fn claim(data_dir: &Path, port: Option<u16>) -> anyhow::Result<Claim> {
    let claimed = private_folder(data_dir).and_then(|folder| claim_in(folder, port));
    claimed.with_context(|| format!("cannot start from the data folder, {}", data_dir.display()))
}

fn claim_in(folder: PathBuf, port: Option<u16>) -> io::Result<Claim> {
    let turn: File = File::create(folder.join(TURN))?;
    turn.lock()?;
    let last_port: Option<u16> =
        fs::read_to_string(folder.join(PORT)).ok().and_then(|text| text.parse().ok());
    let running: File = File::create(folder.join(RUNNING))?;
    if folder.join(QUIT).exists() {
        // A double click just after Quit starts Adjutant again, once the last one has gone.
        wait_for(&running, || Ok(()))?;
        fs::remove_file(folder.join(QUIT))?;
    } else if !try_lock(&running)? {
        return Ok(Claim::Taken { port: last_port.unwrap_or(USUAL_PORT) });
    }
    let listener: TcpListener = listen(port.or(last_port).unwrap_or(USUAL_PORT))?;
    fs::write(folder.join(PORT), listener.local_addr()?.port().to_string())?;
    Ok(Claim::First(Instance { folder, _running: running }, listener))
}

/// On that port, or else a near one, or else any.
fn listen(wanted: u16) -> io::Result<TcpListener> {
    let on = |port: u16| server::listen((Ipv4Addr::LOCALHOST, port));
    let mut free = (wanted..=wanted.saturating_add(PORTS_TRIED)).filter(|port| server::is_free(*port));
    free.find_map(|port| on(port).ok()).map_or_else(|| on(0), Ok)
}

fn try_lock(file: &File) -> io::Result<bool> {
    match file.try_lock() {
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => Ok(false),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

/// Returns once no launcher is running.
pub fn ask_to_quit(data_dir: &Path) -> io::Result<()> {
    if !data_dir.exists() {
        return Ok(());
    }
    // It asks again and again, since a double click meanwhile takes the mark away.
    wait_for(&File::create(private_folder(data_dir)?.join(RUNNING))?, || mark_quitting(data_dir))
}

fn wait_for(running: &File, meanwhile: impl Fn() -> io::Result<()>) -> io::Result<()> {
    let began: Instant = Instant::now();
    while !try_lock(running)? {
        if began.elapsed() > TIME_TO_QUIT {
            return Err(io::Error::other(
                "the Adjutant that was running has not stopped. Restart the computer",
            ));
        }
        meanwhile()?;
        std::thread::sleep(LOOK_EVERY);
    }
    Ok(())
}

pub fn mark_quitting(data_dir: &Path) -> io::Result<()> {
    fs::write(private_folder(data_dir)?.join(QUIT), "")
}

impl Instance {
    pub fn asked_to_quit(&self) -> impl Future<Output = ()> + 'static {
        let mark: PathBuf = self.folder.join(QUIT);
        async move {
            while !mark.exists() {
                tokio::time::sleep(LOOK_EVERY).await;
            }
        }
    }
}
