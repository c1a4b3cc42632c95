//! Accepting an invitation to an event's staff.
//!
//! Any owner can invite any address and is shown the link. So the link gives its own event and nothing
//! else that the address has, and it leaves every other account with that address as it is.

use std::net::IpAddr;

use super::access::Organiser;
use super::accounts::links::{self, PasswordLink};
use super::accounts::{holder_of, namesakes};
use super::secrets::Purpose;
use super::{App, passwords};
use crate::error::{Error, Result};
use crate::store;
use crate::store::accounts::{self, Account};

/// A sign-in checks a password against each of them.
const MOST_ACCOUNTS_FOR_AN_ADDRESS: usize = 8;

pub struct Invitation {
    pub event: String,
    pub earlier: EarlierAccount,
}

/// Whether the invited address can sign in already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EarlierAccount {
    None,
    /// It may be the invited person's, or a stranger's.
    Doubtful,
    Proved,
}

pub async fn describe(app: &App, link: &PasswordLink) -> Result<Invitation> {
    let conn = &mut *app.pool.get().await?;
    let event = store::invitations::event_of(conn, link.account.id).await?.ok_or_else(links::spent)?;
    let earlier = match joinable(accounts::by_email(conn, &link.account.email_key).await?).first() {
        Some(account) if account.is_proved => EarlierAccount::Proved,
        Some(_) => EarlierAccount::Doubtful,
        None => EarlierAccount::None,
    };
    Ok(Invitation { event: store::events::get(conn, event).await?.settings.name, earlier })
}

/// The password of an account with the invited address adds the event to that account. Any other makes
/// a new one, unless whoever typed it is signed in to such an account and so has only mistyped.
pub async fn accept(
    app: &App,
    from: IpAddr,
    link: &PasswordLink,
    password: &str,
    signed_in: Option<Organiser>,
) -> Result<Organiser> {
    if link.is_reset() {
        return Err(links::spent());
    }
    let earlier = joinable(namesakes(app, link.email()).await?);
    let is_mailed = link.purpose == Purpose::MailedInvitation;
    let own = if earlier.is_empty() {
        None
    } else {
        holder_of(app, from, link.email(), earlier.clone(), password).await?
    };
    let account = match own {
        Some(account) => account,
        None if signed_in.is_some_and(|own| earlier.iter().any(|account| account.id == own.id())) => {
            let detail = "That is not the password of the account that you are signed in to. Type it again, or sign \
                          out first to make another account.";
            return Err(Error::invalid(detail).at("password"));
        }
        None => {
            check_room(&earlier, is_mailed)?;
            Account { password_hash: passwords::hash(password).await?, ..link.account.clone() }
        }
    };

    let mut transaction = app.transaction().await?;
    let conn = transaction.conn();
    link.hold(app, conn).await?;
    if joinable(accounts::by_email(conn, &account.email_key).await?) != earlier {
        return Err(Error::conflict("This address’s account has just changed. Type the password again."));
    }
    if account.id == link.account.id {
        accounts::set_password(conn, account.id, &account.password_hash).await?;
    } else {
        accounts::merge(conn, link.account.id, account.id).await?;
    }
    if is_mailed {
        accounts::mark_proved(conn, account.id).await?;
    }
    app.commit(transaction).await?;
    Ok(Organiser::vouched_for(account))
}

/// The accounts that an invitation can be added to: the proved one alone, if there is one.
fn joinable(mut namesakes: Vec<Account>) -> Vec<Account> {
    let any_proved = namesakes.iter().any(|account| account.is_proved);
    namesakes.retain(|account| if any_proved { account.is_proved } else { account.has_password() });
    namesakes
}

/// Refuses one more account beside the `earlier` ones.
fn check_room(earlier: &[Account], is_mailed: bool) -> Result<()> {
    if earlier.iter().any(|account| account.is_proved) {
        let detail = "That is not this account’s password. Type it again, or reset it on the sign-in page.";
        return Err(Error::invalid(detail).at("password"));
    }
    if earlier.len() >= MOST_ACCOUNTS_FOR_AN_ADDRESS && !is_mailed {
        return Err(Error::conflict(
            "This address has too many accounts. Reset its password on the sign-in page, which joins them.",
        ));
    }
    Ok(())
}
