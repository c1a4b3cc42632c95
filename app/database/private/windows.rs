//! Windows: the server listens on a loopback port, behind a password that only this user can read.

use std::fs::{self, File};
use std::io;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;
use normpath::PathExt;

use super::layout::{Layout, cannot_write};

/// Gives a process a hidden console of its own, which the terminal's Ctrl-C does not reach.
const CREATE_NO_WINDOW: u32 = 0x0800_0000;

/// Administrators need no special folder: PostgreSQL's programs give up their rights by themselves.
pub fn system_data_dir() -> Option<PathBuf> {
    None
}

/// Makes the folder, closed to other users, and returns its path.
pub fn create_home(home: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(home)?;
    let is_closed_already: bool = dirs::data_local_dir().is_some_and(|own| home.starts_with(own));
    if !is_closed_already && !home.join("password").exists() {
        let mut icacls = Command::new("icacls");
        icacls.arg(home).args(["/inheritance:r", "/grant:r", &format!("*{}:(OI)(CI)F", user_sid()?)]);
        if !icacls.output()?.status.success() {
            return Err(io::Error::other("icacls could not close the folder to other users"));
        }
    }
    plain_path(home)
}

/// PostgreSQL reads paths in the system's code page, and fails on one such as `Zoë` or `山田`. The short
/// name that Windows also gives to each folder has only plain letters.
pub fn plain_path(path: &Path) -> io::Result<PathBuf> {
    if path.as_os_str().is_ascii() { Ok(path.to_owned()) } else { Ok(path.shorten()?.into_owned()) }
}

/// Unlike the user's name, this cannot also be the name of the computer or of a domain's account.
fn user_sid() -> io::Result<String> {
    let output = Command::new("whoami").args(["/user", "/fo", "csv", "/nh"]).output()?;
    let row = String::from_utf8_lossy(&output.stdout);
    let sid = row.rsplit('"').find(|field| field.starts_with("S-1-"));
    sid.map(str::to_owned).ok_or_else(|| io::Error::other("whoami did not say who this user is"))
}

pub struct Platform {
    port: u16,
    password: String,
    password_file: PathBuf,
}

impl Platform {
    pub fn new(layout: &Layout) -> anyhow::Result<Self> {
        let password_file = layout.home().join("password");
        if !layout.cluster().exists() {
            save(&password_file, &format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?))?;
        }
        let password = fs::read_to_string(&password_file)
            .with_context(|| format!("cannot read {}. Restore it from a backup", password_file.display()))?;
        Ok(Self { port: choose_port(layout)?, password, password_file })
    }

    /// The `user:password@host:port` of the server's URL.
    pub fn authority(&self, role: &str) -> String {
        format!("{role}:{}@{}:{}", self.password, Ipv4Addr::LOCALHOST, self.port)
    }

    pub fn detach(&self, command: &mut Command) {
        command.creation_flags(CREATE_NO_WINDOW);
    }

    /// The server runs as this user, who owns the folder already.
    pub fn hand_over(&self, _folder: &Path) -> anyhow::Result<()> {
        Ok(())
    }

    pub fn set_authentication(&self, initdb: &mut Command) {
        initdb.args(["--auth=scram-sha-256", "--pwfile"]).arg(&self.password_file);
    }

    pub fn server_options(&self) -> String {
        format!("-h {} -p {}", Ipv4Addr::LOCALHOST, self.port)
    }

    pub fn answers(&self) -> bool {
        TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).is_ok()
    }

    /// Here pg_ctl asks through a pipe that only PostgreSQL opens, so a reused pid does not fool it.
    pub fn is_alive(&self, _layout: &Layout, mut pg_ctl: Command) -> bool {
        pg_ctl.arg("status").output().is_ok_and(|output| output.status.success())
    }

    /// For the same reason, PostgreSQL clears a stale pid file by itself.
    pub fn before_start(&self, _layout: &Layout, _log: &File) -> anyhow::Result<()> {
        Ok(())
    }

    pub fn after_stop(&self) {}
}

/// The port used last time, unless the server is stopped and another program has taken it.
fn choose_port(layout: &Layout) -> anyhow::Result<u16> {
    let file = layout.home().join("port");
    let bind = |port: u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    if let Some(port) = fs::read_to_string(&file).ok().and_then(|text| text.parse().ok())
        && (layout.pid_file().exists() || bind(port).is_ok())
    {
        return Ok(port);
    }
    let port = bind(0)?.local_addr()?.port();
    save(&file, &port.to_string())?;
    Ok(port)
}

fn save(path: &Path, text: &str) -> anyhow::Result<()> {
    let write = |mut file: File| io::Write::write_all(&mut file, text.as_bytes()).and(file.sync_all());
    File::create(path).and_then(write).with_context(|| cannot_write(path))
}
