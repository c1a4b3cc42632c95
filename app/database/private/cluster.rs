//! Creating a cluster, and starting and stopping its server. Callers hold the turn to do any of these.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, ensure};

use super::layout::{self, Layout};
use super::platform::Platform;
use super::programs::Programs;
use crate::disk::rotate_log;

const ROLE: &str = "adjutant";
/// Nothing else uses the cluster, so the database that it is born with will do.
const DATABASE: &str = "postgres";
/// Given on the command line, where no configuration file can override them.
const SETTINGS: &str = "-c fsync=on -c synchronous_commit=on -c full_page_writes=on \
                        -c max_connections=300 -c logging_collector=off";
/// How long starting or stopping may take, recovery after a crash included.
const PATIENCE: Duration = Duration::from_secs(120);
pub const STAGING_PREFIX: &str = "unfinished-";

pub struct Cluster {
    layout: Layout,
    platform: Platform,
    programs: Programs,
}

impl Cluster {
    /// Finds the cluster's programs, and creates it if there is none.
    pub fn open(layout: Layout) -> anyhow::Result<Self> {
        let platform = Platform::new(&layout)?;
        let exists = layout.cluster().try_exists()?;
        let programs = if exists { Programs::for_cluster(&layout)? } else { Programs::for_new_cluster()? };
        let cluster = Self { layout, platform, programs };
        cluster.sweep_staging();
        if !exists {
            cluster.create()?;
        }
        Ok(cluster)
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn url(&self) -> String {
        format!("postgresql://{}/{DATABASE}", self.platform.authority(ROLE))
    }

    /// Whether any of the server's processes exists, ready or not.
    pub fn is_alive(&self) -> bool {
        self.platform.is_alive(&self.layout, self.command("pg_ctl"))
    }

    /// Returns once the server takes connections, whoever started it.
    pub fn ensure_running(&self) -> anyhow::Result<()> {
        let began = Instant::now();
        // A server that is alive but not ready is starting, stopping, or what remains of a killed one.
        while self.is_alive() {
            if self.is_ready() {
                return Ok(());
            }
            ensure!(
                began.elapsed() < PATIENCE,
                "an earlier PostgreSQL is still running but does not answer. See {}, or restart the computer",
                self.layout.log().display()
            );
            thread::sleep(Duration::from_millis(50));
        }
        self.start()
    }

    pub fn stop(&self) -> anyhow::Result<()> {
        // Otherwise the pid file is stale, and may name some other process.
        if self.is_alive() {
            self.run(self.pg_ctl("stop").arg("--mode=fast"), self.open_log()?)?;
        }
        self.platform.after_stop();
        Ok(())
    }

    fn is_ready(&self) -> bool {
        const STATUS_LINE: usize = 7;
        let pid_file = fs::read(self.layout.pid_file()).unwrap_or_default();
        let status = pid_file.split(|&byte| byte == b'\n').nth(STATUS_LINE);
        status.is_some_and(|status| status.starts_with(b"ready")) && self.platform.answers()
    }

    fn start(&self) -> anyhow::Result<()> {
        let log = self.open_log()?;
        self.platform.before_start(&self.layout, &log)?;
        let options = format!("{SETTINGS} {}", self.platform.server_options());
        self.run(self.pg_ctl("start").arg("-o").arg(options), log).context("cannot start PostgreSQL")
    }

    /// Builds the cluster under another name first, so that a half-made one is never taken for data.
    fn create(&self) -> anyhow::Result<()> {
        tracing::info!("setting up the database in {}", self.layout.home().display());
        // A new name each time, as the initdb of a killed run may still be writing.
        let staging = self.layout.home().join(format!("{STAGING_PREFIX}{:x}", getrandom::u64()?));
        fs::create_dir(&staging).with_context(|| layout::cannot_write(self.layout.home()))?;
        self.platform.hand_over(&staging)?;
        let mut initdb = self.command("initdb");
        initdb.env("PGDATA", &staging).args(["--username", ROLE]);
        initdb.args(["--encoding=UTF8", "--locale=C", "--data-checksums"]);
        self.platform.set_authentication(&mut initdb);
        self.run(&mut initdb, self.open_log()?).context("cannot set up the database")?;
        fs::rename(&staging, self.layout.cluster())?;
        // Lost in a power cut, the rename would leave real data under a name that gets swept away.
        #[cfg(unix)]
        File::open(self.layout.home())?.sync_all()?;
        Ok(())
    }

    fn sweep_staging(&self) {
        for entry in fs::read_dir(self.layout.home()).into_iter().flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with(STAGING_PREFIX) {
                // One that cannot be removed now does no harm, and goes next time.
                let _ = fs::remove_dir_all(entry.path());
            }
        }
    }

    /// One of PostgreSQL's programs, aimed at this cluster whatever the user's environment says.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(self.programs.path(program));
        for (name, _) in env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"PG")) {
            command.env_remove(name);
        }
        // Not `-D`, which pg_ctl pastes into a shell command without escaping it.
        command.env("PGDATA", self.layout.cluster()).env("LC_ALL", "C");
        command.current_dir(self.layout.home()).stdin(Stdio::null());
        self.platform.detach(&mut command);
        command
    }

    fn pg_ctl(&self, action: &str) -> Command {
        let mut command = self.command("pg_ctl");
        command.args([action, "--wait", "--silent", &format!("--timeout={}", PATIENCE.as_secs())]);
        command
    }

    fn open_log(&self) -> anyhow::Result<File> {
        let path = self.layout.log();
        if !self.is_alive() {
            rotate_log(&path);
        }
        layout::open(&path)
    }

    /// Runs a program with its output going to the log. If it fails, the error quotes what it wrote.
    fn run(&self, command: &mut Command, log: File) -> anyhow::Result<()> {
        let offset = log.metadata()?.len();
        let status = command.stdout(log.try_clone()?).stderr(log).status();
        let program = command.get_program().display();
        let status = status.with_context(|| format!("cannot run {program}"))?;
        ensure!(
            status.success(),
            "{program} failed ({status}). From {}:\n{}",
            self.layout.log().display(),
            self.log_since(offset).unwrap_or_default()
        );
        Ok(())
    }

    fn log_since(&self, offset: u64) -> std::io::Result<String> {
        const MAX_QUOTED_BYTES: u64 = 2_000;
        let mut log = File::open(self.layout.log())?;
        log.seek(SeekFrom::Start(offset.max(log.metadata()?.len().saturating_sub(MAX_QUOTED_BYTES))))?;
        let mut bytes = Vec::new();
        log.read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).trim().to_owned())
    }
}
