//! The program, running.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::TempDir;

use super::{Api, Visitor, new_database, scratch_folder};

pub const ORGANISER: &str = "olive@example.org";
pub const PASSWORD: &str = "four unrelated words here";

pub struct Server {
    pub origin: String,
    /// Empty if it was launched by hand.
    pub database_url: String,
    /// Empty if it has no organiser yet.
    pub token: String,
    /// Its data folder, unless it was launched with another.
    pub folder: TempDir,
    arguments: Vec<OsString>,
    process: Child,
    output: Lines<BufReader<ChildStdout>>,
}

/// The program, with none of the settings of whoever runs the tests.
pub fn adjutant() -> Command {
    without_settings(Command::new(env!("CARGO_BIN_EXE_adjutant")))
}

pub fn without_settings(mut command: Command) -> Command {
    for (name, _) in
        std::env::vars().filter(|(name, _)| name.starts_with("ADJUTANT_") || name == "DATABASE_URL")
    {
        command.env_remove(name);
    }
    command
}

/// Standard output, or standard error if the command failed.
pub fn run(command: &mut Command, input: &str) -> Result<String, String> {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap().trim().to_owned();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn spawn(command: &mut Command, address: &str) -> (Child, Lines<BufReader<ChildStdout>>) {
    let mut process = command.args(["--bind", address]).stdout(Stdio::piped()).spawn().unwrap();
    let output = BufReader::new(process.stdout.take().unwrap()).lines();
    (process, output)
}

impl Server {
    /// With a new database and one organiser.
    pub async fn start() -> Self {
        Self::start_with(&[]).await
    }

    pub async fn start_with(flags: &[&str]) -> Self {
        let mut server = Self::on(&new_database().await, flags);
        server.token = server.add_organiser(ORGANISER);
        server
    }

    pub fn on(database_url: &str, flags: &[&str]) -> Self {
        let folder = scratch_folder();
        let mut command = adjutant();
        command
            .args(["serve", "--database-url", database_url])
            .arg("--data-dir")
            .arg(folder.path())
            .args(flags);
        let mut server = Self::launch(&mut command, folder);
        server.database_url = database_url.to_owned();
        server
    }

    /// With its built-in PostgreSQL, which no other test shares, and one organiser.
    pub fn with_own_database() -> Self {
        let folder = scratch_folder();
        let mut server = Self::launch(adjutant().args(["serve", "--data-dir"]).arg(folder.path()), folder);
        server.database_url =
            run(adjutant().args(["database-url", "--data-dir"]).arg(server.folder.path()), "").unwrap();
        server.token = server.add_organiser(ORGANISER);
        server
    }

    /// A second process on the same database.
    pub fn another(&self) -> Self {
        let mut other = Self::on(&self.database_url, &[]);
        other.token.clone_from(&self.token);
        other
    }

    pub fn launch(command: &mut Command, folder: TempDir) -> Self {
        let arguments = command.get_args().map(OsString::from).collect();
        let (process, output) = spawn(command, "127.0.0.1:0");
        let (origin, database_url, token) = Default::default();
        let mut server = Self { origin, database_url, token, folder, arguments, process, output };
        server.origin = server.printed_link("http://127.0.0.1");
        server
    }

    /// Starts it again at the same address, once it has ended.
    pub fn restart(&mut self) {
        self.process.wait().unwrap();
        (self.process, self.output) =
            spawn(adjutant().args(&self.arguments), self.origin.trim_start_matches("http://"));
        self.printed_link("http://127.0.0.1");
    }

    pub fn pid(&self) -> Pid {
        Pid::from_raw(self.process.id().cast_signed())
    }

    /// The next word that it prints with `part` in it.
    pub fn printed_link(&mut self, part: &str) -> String {
        let find = |line: String| line.split_whitespace().find(|word| word.contains(part)).map(str::to_owned);
        self.output.by_ref().map(Result::unwrap).find_map(find).expect("the program ended")
    }

    /// Returns an API token.
    pub fn add_organiser(&self, email: &str) -> String {
        self.command(&["organiser", "add", email], PASSWORD).unwrap();
        self.command(&["organiser", "token", email], "").unwrap()
    }

    pub fn command(&self, arguments: &[&str], input: &str) -> Result<String, String> {
        run(adjutant().args(arguments).env("DATABASE_URL", &self.database_url), input)
    }

    /// The API, as the organiser.
    pub fn api(&self) -> Api {
        Api::new(format!("{}/api/v1", self.origin), Some(&self.token))
    }

    pub fn visitor(&self) -> Visitor {
        Visitor::new(&self.origin)
    }

    pub async fn signed_in(&self, email: &str) -> Visitor {
        let visitor = self.visitor();
        let page = visitor
            .get("/sign-in")
            .await
            .submit("Sign in", &[("email", email), ("password", PASSWORD)])
            .await;
        assert_eq!(page.path, "/", "{}", page.text);
        visitor
    }

    pub fn stop(&mut self, signal: Signal) -> ExitStatus {
        if self.process.try_wait().unwrap().is_none() {
            kill(self.pid(), signal).unwrap();
        }
        self.process.wait().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // One with a database of its own must be left to stop it.
        let borrows_one = self.arguments.iter().any(|argument| argument == "--database-url");
        self.stop(if borrows_one { Signal::SIGKILL } else { Signal::SIGTERM });
    }
}
