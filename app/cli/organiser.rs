//! `adjutant organiser`.

use std::io::IsTerminal;

use anyhow::Context;
use clap::Subcommand;

use super::{Storage, say, with_app};
use crate::actions::accounts;
use crate::actions::accounts::new_password::{self, Tokens};

#[derive(Subcommand)]
pub enum Command {
    /// Create an organiser. The password comes from a prompt, or from standard input
    Add { email: String },
    /// Set a new password for an organiser, sign them out everywhere and revoke their API tokens
    Password {
        email: String,
        /// Leave their API tokens working
        #[arg(long)]
        keep_tokens: bool,
    },
    /// Print a new API token for an organiser
    Token { email: String },
}

impl Command {
    pub(super) async fn run(self, storage: &Storage) -> anyhow::Result<()> {
        // Asked first, so that Ctrl-C at the prompt leaves no database running.
        let password = if let Self::Token { .. } = self { String::new() } else { read_password()? };
        with_app(storage, async |app| {
            match self {
                Self::Add { email } => {
                    let organiser = accounts::create(&app, &email, &password).await?;
                    eprintln!("{} can now sign in.", organiser.email());
                }
                Self::Password { email, keep_tokens } => {
                    let fate = if keep_tokens { Tokens::Keep } else { Tokens::Revoke };
                    let saved = new_password::reset(&app, &email, &password, fate).await?;
                    let done = format!("{} has a new password.", saved.organiser.email());
                    eprintln!("{}", saved.describe(&done));
                }
                Self::Token { email } => say(&accounts::new_api_token(&app, &email).await?),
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
