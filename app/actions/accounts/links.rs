//! The links at which a password is chosen: invitations and resets. They are signed, and not stored.

use adjutant_domain::tournament::staff::Role;
use chrono::{TimeDelta, Utc};

use crate::actions::App;
use crate::actions::secrets::{Purpose, same_secret};
use crate::error::{Error, Result};
use crate::ids::OrganiserId;
use crate::store::accounts::Account;
use crate::store::{self, Conn};

const RESET_LASTS: TimeDelta = TimeDelta::hours(1);
const INVITATION_LASTS: TimeDelta = TimeDelta::days(14);

/// A link that was good when it was checked.
pub struct PasswordLink {
    token: String,
    pub(in crate::actions) account: Account,
    pub(in crate::actions) purpose: Purpose,
}

impl PasswordLink {
    pub async fn open(app: &App, token: &str) -> Result<Self> {
        Self::check(app, &mut *app.pool.get().await?, token).await
    }

    pub fn email(&self) -> &str {
        &self.account.email
    }

    pub fn is_reset(&self) -> bool {
        self.purpose == Purpose::Reset
    }

    /// Locks the accounts, and refuses the link if it has been used or withdrawn since it was opened.
    pub(in crate::actions) async fn hold(&self, app: &App, conn: &mut Conn) -> Result<()> {
        store::accounts::lock(conn).await?;
        Self::check(app, conn, &self.token).await.map(drop)
    }

    async fn check(app: &App, conn: &mut Conn, token: &str) -> Result<Self> {
        let mut figures = token.split('-').map_while(|part| part.parse::<i64>().ok());
        let (id, expires) = figures.next().zip(figures.next()).ok_or_else(spent)?;
        let account = store::accounts::by_id(conn, OrganiserId(id)).await?.ok_or_else(spent)?;
        if expires <= Utc::now().timestamp() {
            return Err(spent());
        }
        for purpose in purposes(conn, &account).await? {
            if same_secret(token, &app.key.password_token(&account, purpose, expires)) {
                return Ok(Self { token: token.to_owned(), account, purpose });
            }
        }
        Err(spent())
    }
}

pub(in crate::actions) fn path(app: &App, account: &Account, purpose: Purpose) -> String {
    let lasts = if purpose == Purpose::Reset { RESET_LASTS } else { INVITATION_LASTS };
    format!("/password/{}", app.key.password_token(account, purpose, (Utc::now() + lasts).timestamp()))
}

/// What a link to this account can now be for. Someone who is no longer an owner cannot come back by an
/// invitation that they once saw.
async fn purposes(conn: &mut Conn, account: &Account) -> Result<Vec<Purpose>> {
    let mut purposes = vec![Purpose::Reset];
    if !account.is_invited() {
        return Ok(purposes);
    }
    purposes.push(Purpose::MailedInvitation);
    let event = store::invitations::event_of(conn, account.id).await?.ok_or_else(spent)?;
    for (member, post) in store::staff::all(conn, event).await? {
        if post.role == Role::Owner {
            purposes.push(Purpose::InvitationShownTo(member.id));
        }
    }
    Ok(purposes)
}

pub(in crate::actions) fn spent() -> Error {
    Error::not_found("This link has been used, has expired or has been withdrawn. Ask for another.")
}
