//! Finding PostgreSQL's programs.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::Context;

use super::{Layout, platform};
use crate::database::advice::advise;

const OLDEST_SUPPORTED: u32 = 13;

/// Where installers put each version, off the `PATH`: a folder, and how its subfolders' names begin.
/// `scripts/common.sh` looks in the same places.
const VERSIONED_FOLDERS: &[(&str, &str)] = &[
    ("/usr/lib/postgresql", ""),
    ("/usr/lib", "postgresql"),
    ("/usr/libexec", "postgresql"),
    ("/usr", "pgsql-"),
    ("/usr/lib64/pgsql", "postgresql-"),
    ("/opt", "pgsql-"),
    ("/opt/homebrew/opt", "postgresql"),
    ("/usr/local/opt", "postgresql"),
    ("/home/linuxbrew/.linuxbrew/opt", "postgresql"),
    ("/Applications/Postgres.app/Contents/Versions", ""),
    (r"C:\Program Files\PostgreSQL", ""),
];

/// One installation of PostgreSQL's server.
#[derive(Debug)]
pub struct Programs {
    folder: PathBuf,
    major: u32,
}

impl Programs {
    /// The programs for a new cluster: those shipped beside Adjutant, or else the newest installed.
    pub fn for_new_cluster() -> anyhow::Result<Self> {
        let newest = |folders: Vec<PathBuf>| {
            let found = folders.into_iter().filter_map(Self::in_folder);
            found.filter(|found| found.major >= OLDEST_SUPPORTED).min_by_key(|found| Reverse(found.major))
        };
        newest(beside_executable()).or_else(|| newest(installed())).with_context(|| {
            let cause: String = format!(
                "Adjutant needs PostgreSQL {OLDEST_SUPPORTED} or later, and cannot find it. If you use a \
                 download, unpack all of it again."
            );
            let otherwise: &str = how_to_install(env::consts::OS, &os_release());
            advise(
                cause,
                format!(" {otherwise} Or name a server that is already running with --database-url"),
            )
        })
    }

    /// The programs of the major version that made the cluster, since no other can read it.
    pub fn for_cluster(layout: &Layout) -> anyhow::Result<Self> {
        let major: u32 = major_of_cluster(layout)?;
        let kept: PathBuf = layout.kept_programs().join(major.to_string()).join("bin");
        let mut found =
            beside_executable().into_iter().chain(installed()).chain([kept]).filter_map(Self::in_folder);
        found.find(|found| found.major == major).with_context(|| {
            let cause: String = format!(
                "the data in {} needs PostgreSQL {major}, which is not installed. Nothing is lost: install \
                 that version (https://www.postgresql.org/download/ has it for every system), put its bin \
                 folder on the PATH, and start Adjutant again. Or load a backup",
                layout.cluster().display()
            );
            advise(cause, " with `adjutant restore`")
        })
    }

    /// Those that came in the download, if this Adjutant is from one.
    pub fn bundled() -> Option<Self> {
        Self::in_folder(env::current_exe().ok()?.parent()?.join("pgsql").join("bin"))
    }

    pub fn major(&self) -> u32 {
        self.major
    }

    /// The folder that holds `bin`, `lib` and `share`.
    pub fn root(&self) -> &Path {
        self.folder.parent().unwrap_or(&self.folder)
    }

    pub fn path(&self, program: &str) -> PathBuf {
        executable(&self.folder, program)
    }

    fn in_folder(folder: PathBuf) -> Option<Self> {
        let folder: PathBuf = platform::plain_path(&executable(&folder, "pg_ctl")).ok()?.parent()?.to_owned();
        // Client packages bring some of the programs without the server.
        if !["initdb", "pg_ctl", "postgres"].iter().all(|name| executable(&folder, name).is_file()) {
            return None;
        }
        let mut pg_ctl = Command::new(executable(&folder, "pg_ctl"));
        let output = pg_ctl.arg("--version").stdin(Stdio::null()).output().ok()?;
        Some(Self { major: major_version(&String::from_utf8_lossy(&output.stdout))?, folder })
    }
}

pub fn major_of_cluster(layout: &Layout) -> anyhow::Result<u32> {
    let file: PathBuf = layout.cluster().join("PG_VERSION");
    let read = || -> anyhow::Result<u32> { Ok(fs::read_to_string(&file)?.trim().parse()?) };
    read().with_context(|| {
        let cause: String =
            format!("cannot read {}. If the folder is damaged, load a backup", file.display());
        advise(cause, " with `adjutant restore`")
    })
}

fn executable(folder: &Path, name: &str) -> PathBuf {
    folder.join(name).with_extension(env::consts::EXE_EXTENSION)
}

fn beside_executable() -> Vec<PathBuf> {
    let folder = env::current_exe().ok().and_then(|path| Some(path.parent()?.to_owned()));
    folder.map(|folder| vec![folder.join("pgsql").join("bin"), folder]).unwrap_or_default()
}

fn installed() -> Vec<PathBuf> {
    let mut folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    for (parent, prefix) in VERSIONED_FOLDERS {
        let entries = fs::read_dir(parent).into_iter().flatten().flatten();
        let versions = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix));
        folders.extend(versions.map(|entry| entry.path().join("bin")));
    }
    folders.retain(|folder| folder.is_absolute());
    folders
}

fn major_version(version_line: &str) -> Option<u32> {
    let (_, version) = version_line.split_once("(PostgreSQL) ")?;
    version.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

fn os_release() -> String {
    let files = ["/etc/os-release", "/usr/lib/os-release"];
    files.into_iter().find_map(|file| fs::read_to_string(file).ok()).unwrap_or_default()
}

fn how_to_install(os: &str, os_release: &str) -> &'static str {
    let is_like = |family: &str| {
        let mut ids =
            os_release.lines().filter(|line| line.starts_with("ID=") || line.starts_with("ID_LIKE="));
        ids.any(|line| line.contains(family))
    };
    match os {
        "macos" => "Install it with `brew install postgresql@17`.",
        "windows" => "Install it with `winget install PostgreSQL.PostgreSQL.17`.",
        _ if is_like("debian") || is_like("ubuntu") => "Install it with `sudo apt install postgresql`.",
        _ if is_like("fedora") || is_like("rhel") => "Install it with `sudo dnf install postgresql-server`.",
        _ if is_like("arch") => "Install it with `sudo pacman -S postgresql`.",
        _ if is_like("suse") => "Install it with `sudo zypper install postgresql-server`.",
        _ if is_like("alpine") => "Install it, as root, with `apk add postgresql`.",
        _ => "Install it from https://www.postgresql.org/download/, and put its bin folder on the PATH.",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_major_version() {
        assert_eq!(major_version("pg_ctl (PostgreSQL) 15.18 (Debian 15.18-0+deb12u1)\n"), Some(15));
        assert_eq!(major_version("pg_ctl (PostgreSQL) 18beta1\n"), Some(18));
        assert_eq!(major_version("command not found"), None);
    }

    #[test]
    fn advice_fits_the_system() {
        for (os, os_release, expected) in [
            ("linux", "ID=debian\n", "apt install"),
            ("linux", "ID=linuxmint\nID_LIKE=\"ubuntu debian\"\n", "apt install"),
            ("linux", "ID=fedora\n", "dnf install"),
            ("linux", "ID=\"rocky\"\nID_LIKE=\"rhel centos fedora\"\n", "dnf install"),
            ("linux", "ID=manjaro\nID_LIKE=arch\n", "pacman"),
            ("linux", "ID=\"opensuse-tumbleweed\"\nID_LIKE=\"opensuse suse\"\n", "zypper"),
            ("linux", "ID=\"sles\"\nID_LIKE=\"suse\"\n", "zypper"),
            ("linux", "ID=alpine\n", "apk add"),
            ("linux", "", "postgresql.org"),
            ("linux", "ID=nixos\nHOME_URL=https://search.example\n", "postgresql.org"),
            ("macos", "", "brew"),
            ("windows", "", "winget"),
        ] {
            assert!(how_to_install(os, os_release).contains(expected), "{os} {os_release}");
        }
    }
}
