//! `adjutant organiser`.

use std::io::IsTerminal;

use anyhow::Context;
use clap::Subcommand;

use super::{say, with_app};
use crate::actions::accounts;
use crate::database::Location;

#[derive(Subcommand)]
pub enum Command {
    /// Create an organiser. The password comes from a prompt, or from standard input
    Add { email: String },
    /// Set a new password for an organiser, and sign them out everywhere
    Password { email: String },
    /// Print a new API token for an organiser
    Token { email: String },
}

impl Command {
    pub async fn run(self, location: Location) -> anyhow::Result<()> {
        // Asked first, so that Ctrl-C at the prompt leaves no database running.
        let password = if let Self::Token { .. } = self { String::new() } else { read_password()? };
        with_app(location, async |app| {
            match self {
                Self::Add { email } => {
                    let organiser = accounts::create(&app, &email, &password).await?;
                    eprintln!("{} can now sign in.", organiser.email());
                }
                Self::Password { email } => {
                    let organiser = accounts::impersonate(&app, &email).await?;
                    accounts::set_password(&app, &organiser, &password).await?;
                    eprintln!("{} has a new password.", organiser.email());
                }
                Self::Token { email } => {
                    let organiser = accounts::impersonate(&app, &email).await?;
                    say(&accounts::new_api_token(&app, &organiser).await?);
                }
            }
            Ok(())
        })
        .await
    }
}

fn read_password() -> anyhow::Result<String> {
    if !std::io::stdin().is_terminal() {
        let line = std::io::stdin().lines().next().context("no password came on standard input")?;
        return line.context("the password on standard input is not text");
    }
    let password = rpassword::prompt_password("Password: ")?;
    anyhow::ensure!(password == rpassword::prompt_password("Password again: ")?, "the two passwords differ");
    Ok(password)
}
