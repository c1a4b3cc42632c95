//! Linux and macOS: the server listens only on a socket, in a folder that only its user can enter.

use std::fs::{self, DirBuilder, File, Permissions, TryLockError};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt, lchown};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use adjutant_domain::text;
use anyhow::{Context, bail, ensure};
use nix::unistd::{Uid, User};
use sha2::{Digest, Sha256};

use super::layout::Layout;
use crate::database::address::encode_path;
use crate::database::advice::advise;

const SYSTEM_DATA_DIR: &str = "/var/lib/adjutant";
/// The Debian package's service keeps its data in this subfolder, clear of root's own and the demo's.
const SERVICE_FOLDER: &str = "service";
/// Only names the socket: no TCP port is opened.
const PORT: &str = "5432";
/// The limit on macOS; Linux allows four bytes more.
const MAX_SOCKET_PATH: usize = 103;

/// Root's data folder, since the user that PostgreSQL runs as cannot enter root's home.
pub fn system_data_dir() -> Option<PathBuf> {
    Uid::effective().is_root().then(|| SYSTEM_DATA_DIR.into())
}

/// Makes the folder, and returns its one true path, on which all processes agree.
pub fn create_home(home: &Path) -> io::Result<PathBuf> {
    if Uid::effective().is_root() && is_meant_for_service(home, Path::new(SYSTEM_DATA_DIR)) {
        return Err(io::Error::other("to work on the service's events, use `adjutant-service` instead"));
    }
    let missing: Vec<&Path> = home.ancestors().take_while(|folder| !folder.exists()).collect();
    for folder in missing.into_iter().rev() {
        // Root lets PostgreSQL's user pass through, but only empty folders, so that nothing is exposed.
        if let Some(parent) = folder.parent()
            && Uid::effective().is_root()
            && fs::read_dir(parent)?.next().is_none()
        {
            allow_passage(parent)?;
        }
        DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
        if Uid::effective().is_root() {
            allow_passage(folder)?;
        }
    }
    plain_path(home)
}

/// With no links in it, so that one on the `PATH` leads to the installation itself.
pub fn plain_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}

/// In the service's folder, root would leave files that the service cannot open. Beside it, root would
/// start an empty database, and seem to be managing the service's accounts there.
fn is_meant_for_service(home: &Path, system_dir: &Path) -> bool {
    let service = system_dir.join(SERVICE_FOLDER);
    let is_new_beside_it = home.parent() == Some(system_dir) && !home.exists();
    service.exists() && (home.starts_with(&service) || is_new_beside_it)
}

fn allow_passage(folder: &Path) -> io::Result<()> {
    fs::set_permissions(folder, Permissions::from_mode(fs::metadata(folder)?.mode() | 0o011))
}

pub struct Platform {
    /// Who the server runs as when the program is root, which PostgreSQL refuses to be.
    account: Option<Account>,
    socket_dir: PathBuf,
    /// Whether that folder is one made for the purpose, rather than the cluster's own.
    socket_dir_is_temporary: bool,
}

impl Platform {
    pub fn new(layout: &Layout) -> anyhow::Result<Self> {
        let account = Uid::effective().is_root().then(|| Account::for_cluster(layout)).transpose()?;
        if let Some(account) = account {
            account.must_reach(layout.home())?;
        }
        let cluster = layout.cluster();
        let socket_dir_is_temporary = !can_hold_socket(&cluster);
        let socket_dir = if socket_dir_is_temporary { temporary_socket_dir(layout)? } else { cluster };
        Ok(Self { account, socket_dir, socket_dir_is_temporary })
    }

    /// The `user@host:port` of the server's URL.
    pub fn authority(&self, role: &str) -> String {
        format!("{role}@{}:{PORT}", encode_path(&self.socket_dir))
    }

    /// Runs the command as the server's user, and out of reach of the terminal's Ctrl-C.
    pub fn detach(&self, command: &mut Command) {
        command.process_group(0);
        if let Some(Account { uid, gid }) = self.account {
            command.uid(uid).gid(gid);
        }
    }

    /// Gives a folder to the server's user.
    pub fn hand_over(&self, folder: &Path) -> anyhow::Result<()> {
        let Some(Account { uid, gid }) = self.account else { return Ok(()) };
        lchown(folder, Some(uid), Some(gid))
            .with_context(|| format!("cannot give {} to PostgreSQL's user", folder.display()))
    }

    pub fn set_authentication(&self, initdb: &mut Command) {
        initdb.args(["--auth-local=trust", "--auth-host=reject"]);
    }

    /// Options in the form that pg_ctl passes to the shell.
    pub fn server_options(&self) -> String {
        // A server removes its socket when it stops. Had its folder been moved or deleted meanwhile, a full
        // path would lead to the socket of the next server.
        let folder =
            if self.socket_dir_is_temporary { self.socket_dir.to_string_lossy() } else { ".".into() };
        format!("-c listen_addresses= -c unix_socket_permissions=0700 -p {PORT} -k '{folder}'")
    }

    pub fn answers(&self) -> bool {
        self.owns_socket_dir() && UnixStream::connect(socket_path(&self.socket_dir, PORT)).is_ok()
    }

    /// Every server process inherits the log, and with it a lock. Unlike the pid that `pg_ctl status`
    /// goes by, a lock cannot outlast a power cut, be copied with the folder, or be held by a zombie.
    pub fn is_alive(&self, layout: &Layout, _pg_ctl: Command) -> bool {
        let locked = |log: File| matches!(log.try_lock_shared(), Err(TryLockError::WouldBlock));
        File::open(layout.log()).is_ok_and(locked) || self.answers()
    }

    /// Clears what a dead server left behind, and locks the log for the new one.
    pub fn before_start(&self, layout: &Layout, log: &File) -> anyhow::Result<()> {
        refuse_server_started_by_hand(layout)?;
        if self.socket_dir_is_temporary {
            self.create_socket_dir()?;
        }
        // PostgreSQL would refuse to start if the pids in these had since gone to other processes.
        for stale in [layout.pid_file(), socket_path(&self.socket_dir, &format!("{PORT}.lock"))] {
            match fs::remove_file(&stale) {
                Err(error) if error.kind() != ErrorKind::NotFound => {
                    return Err(error).with_context(|| super::layout::cannot_write(&stale));
                }
                _ => {}
            }
        }
        // A folder that has been copied or unpacked is often more open than PostgreSQL allows.
        fs::set_permissions(layout.cluster(), Permissions::from_mode(0o700))
            .with_context(|| super::layout::cannot_write(&layout.cluster()))?;
        Ok(log.lock()?)
    }

    pub fn after_stop(&self) {
        if self.socket_dir_is_temporary {
            // Left behind, it is simply used again.
            let _ = fs::remove_dir(&self.socket_dir);
        }
    }

    fn create_socket_dir(&self) -> anyhow::Result<()> {
        if DirBuilder::new().mode(0o700).create(&self.socket_dir).is_ok() {
            self.hand_over(&self.socket_dir)?;
        }
        ensure!(
            self.owns_socket_dir(),
            "cannot make {} a private folder for PostgreSQL's socket. Remove it, \
             or choose a data folder with a shorter and plainer path",
            self.socket_dir.display()
        );
        Ok(())
    }

    /// Anyone can make a folder in `/tmp`, and listen there in the server's place.
    fn owns_socket_dir(&self) -> bool {
        let owner = self.account.map_or(Uid::effective().as_raw(), |account| account.uid);
        let is_private = |it: fs::Metadata| it.is_dir() && it.uid() == owner && it.mode() & 0o077 == 0;
        !self.socket_dir_is_temporary || fs::symlink_metadata(&self.socket_dir).is_ok_and(is_private)
    }
}

fn socket_path(folder: &Path, port: &str) -> PathBuf {
    folder.join(format!(".s.PGSQL.{port}"))
}

/// A socket's path must be short, and PostgreSQL reads a comma in it as the end of an item in a list.
fn can_hold_socket(folder: &Path) -> bool {
    socket_path(folder, PORT).to_str().is_some_and(|path| {
        path.len() <= MAX_SOCKET_PATH && !path.contains(|c: char| c == ',' || c.is_control())
    })
}

/// The same for every process and every restart, so that a URL once given out stays good. A new folder at
/// the same path gets another, since the old one's server may still be running.
fn temporary_socket_dir(layout: &Layout) -> io::Result<PathBuf> {
    let identity = fs::metadata(layout.home())?.ino().to_be_bytes();
    let digest = Sha256::digest([layout.home().as_os_str().as_encoded_bytes(), &identity].concat());
    let name: String = text::hex(&digest[..12]);
    Ok(Path::new("/tmp").join(format!("adjutant-{name}")))
}

/// Such a server holds no lock, but its pid file says where it listens, and is not stale.
fn refuse_server_started_by_hand(layout: &Layout) -> anyhow::Result<()> {
    let pid_file = fs::read_to_string(layout.pid_file()).unwrap_or_default();
    if let [pid, cluster, _started, port, socket_dir, ..] = pid_file.lines().collect::<Vec<_>>()[..]
        && Path::new(cluster).canonicalize().is_ok_and(|cluster| cluster == layout.cluster())
        && UnixStream::connect(socket_path(&layout.cluster().join(socket_dir), port)).is_ok()
    {
        bail!("a PostgreSQL that Adjutant did not start (process {pid}) is using {cluster}. Stop it first");
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Account {
    uid: u32,
    gid: u32,
}

impl Account {
    /// The cluster's owner or, for a new one, `postgres` or failing that `nobody`.
    fn for_cluster(layout: &Layout) -> anyhow::Result<Self> {
        let usual = ["postgres", "nobody"].into_iter().find_map(|name| User::from_name(name).ok()?);
        let existing = fs::metadata(layout.cluster()).ok();
        match (existing, usual) {
            (Some(cluster), _) if cluster.uid() != 0 => Ok(Self { uid: cluster.uid(), gid: cluster.gid() }),
            (None, Some(user)) => Ok(Self { uid: user.uid.as_raw(), gid: user.gid.as_raw() }),
            (Some(_), Some(user)) => bail!(
                "PostgreSQL cannot use data that belongs to root. Run `chown -R {}: '{}'`",
                user.name,
                layout.cluster().display()
            ),
            (_, None) => bail!(
                "PostgreSQL will not run as root, and there is no user `postgres` or `nobody`. \
                 Run Adjutant as an ordinary user"
            ),
        }
    }

    fn must_reach(self, home: &Path) -> anyhow::Result<()> {
        let can_enter = |folder: &Path| {
            let mut test = Command::new("/bin/sh");
            test.args(["-c", r#"test -x "$0""#]).arg(folder).uid(self.uid).gid(self.gid).current_dir("/");
            test.status().context("cannot act as PostgreSQL's user. Run Adjutant as an ordinary user")
        };
        let mut closed = None;
        for folder in home.ancestors() {
            if can_enter(folder)?.success() {
                break;
            }
            closed = Some(folder.display());
        }
        let Some(closed) = closed else { return Ok(()) };
        let cause: String = format!(
            "PostgreSQL will not run as root, and the user it runs as instead cannot enter {closed}. Run Adjutant as an ordinary user"
        );
        let otherwise: String = format!(
            ", choose a data folder such as {SYSTEM_DATA_DIR} with --data-dir, or allow it with `chmod a+x '{closed}'`"
        );
        bail!(advise(cause, otherwise))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn root_keeps_clear_of_the_service() -> io::Result<()> {
        let system = tempfile::tempdir()?;
        let is_refused = |home: &str| is_meant_for_service(&system.path().join(home), system.path());
        assert!(!is_refused("postgres"), "there is no service yet");

        fs::create_dir(system.path().join(SERVICE_FOLDER))?;
        assert!(is_refused("postgres"));
        assert!(is_refused("service/postgres"));
        assert!(!is_refused("demo/postgres"));

        fs::create_dir(system.path().join("postgres"))?;
        assert!(!is_refused("postgres"), "root had events of its own first");
        Ok(())
    }
}
