//! `adjutant launch`, with stand-ins for the browser and for the system's command that keeps it awake.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::TempDir;

use super::{Api, ORGANISER, PASSWORD, Page, Visitor, adjutant, eventually, run, scratch_folder};

const STAND_INS: [(&str, &str); 3] = [
    ("browser", r#"echo "$1" >"$HOME/link.new" && mv "$HOME/link.new" "$HOME/link""#),
    ("systemd-inhibit", r#"touch "$HOME/awake"; cat; rm "$HOME/awake""#),
    ("caffeinate", r#"touch "$HOME/awake"; cat; rm "$HOME/awake""#),
];

pub struct Launched {
    pub origin: String,
    /// The user's home, with the data folder in it.
    pub home: TempDir,
    process: Option<Child>,
}

impl Launched {
    pub fn not_yet() -> Self {
        let home = scratch_folder();
        for (name, script) in STAND_INS {
            fs::write(home.path().join(name), format!("#!/bin/sh\n{script}\n")).unwrap();
            fs::set_permissions(home.path().join(name), fs::Permissions::from_mode(0o755)).unwrap();
        }
        Self { origin: String::new(), home, process: None }
    }

    /// With its first account, and the browser that made it.
    pub async fn with_account() -> (Self, Visitor) {
        let mut launched = Self::not_yet();
        launched.start(&["--port", "0"]);
        let (browser, welcome) = launched.browser().await;
        let account = [("email", ORGANISER), ("password", PASSWORD), ("again", PASSWORD)];
        welcome.submit("Make the account", &account).await.says("Your account is ready");
        (launched, browser)
    }

    pub fn data_dir(&self) -> PathBuf {
        self.home.path().join("Zoë’s data")
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = adjutant();
        command.args(arguments).arg("--data-dir").arg(self.data_dir());
        command.env("HOME", self.home.path()).env("BROWSER", self.home.path().join("browser"));
        command.env("PATH", format!("{}:{}", self.home.path().display(), std::env::var("PATH").unwrap()));
        command
    }

    pub fn start(&mut self, flags: &[&str]) {
        let mut process = self.command(&["launch"]).args(flags).stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        self.origin = line.strip_prefix("Adjutant is at ").expect(&line).to_owned();
        self.process = Some(process);
    }

    /// The address that a browser has just been sent to.
    pub async fn link(&self) -> String {
        let file = self.home.path().join("link");
        eventually("the browser is opened", async || file.exists()).await;
        let link = fs::read_to_string(&file).unwrap().trim().to_owned();
        fs::remove_file(file).unwrap();
        link
    }

    /// That browser, and the page at which it settles.
    pub async fn browser(&self) -> (Visitor, Page) {
        let browser = Visitor::new(&self.origin);
        browser.load(browser.http.get(self.link().await)).await;
        let page = Self::settled(&browser, "/").await;
        (browser, page)
    }

    /// Loads the page again for as long as it asks to be.
    pub async fn settled(browser: &Visitor, path: &str) -> Page {
        let mut page = None;
        eventually("Adjutant has started", async || {
            !page.insert(browser.get(path).await).headers.contains_key("refresh")
        })
        .await;
        page.unwrap()
    }

    pub fn api(&self) -> Api {
        let token = run(&mut self.command(&["organiser", "token", ORGANISER]), "").unwrap();
        Api::new(format!("{}/api/v1", self.origin), Some(&token))
    }

    pub fn signal(&mut self, signal: Signal) -> ExitStatus {
        kill(Pid::from_raw(self.process.as_ref().unwrap().id().cast_signed()), signal).unwrap();
        self.wait()
    }

    pub fn wait(&mut self) -> ExitStatus {
        self.process.take().unwrap().wait().unwrap()
    }
}

impl Drop for Launched {
    fn drop(&mut self) {
        self.command(&["quit"]).output().unwrap();
        if let Some(mut process) = self.process.take() {
            process.wait().unwrap();
        }
    }
}
