//! A phone keeps a form until the wifi lets it through. By then another player may be signed in on that
//! phone, or the game may have changed, so the script says in headers whom and what the form was meant for.

use std::ops::Deref;

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest};
use adjutant_domain::commands::results::Seen;
use adjutant_domain::ids::{EntryId, GameId};
use adjutant_domain::text;
use adjutant_domain::tournament::game::Game;
use futures_util::future::LocalBoxFuture;
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::actions::access::Participant;
use crate::error::{Error, Result};

/// The player who filled a form in, and is still the one signed in.
pub struct Sender {
    pub player: Participant,
    /// The game's [basis] when the button was pressed. Only a form that has had to wait says it.
    basis: Option<String>,
}

/// What a player's form rests on: who plays, the staff's last change, and the player's own report.
/// The opponent's report is no part of it, since the two report at the same time.
pub fn basis(game: &Game, player: EntryId) -> String {
    let own = game.seat_of(player).and_then(|seat| game.reports.claim(seat));
    let scores = own.map(|claim| text::hex(&Sha256::digest(json!(claim.outcome).to_string())[..8]));
    format!("{}.{}.{}.{}", game.a, game.b, game.staff_version, scores.unwrap_or_default())
}

impl Sender {
    /// Whether the game has changed while the form was waiting.
    pub async fn is_overtaken(&self, game: GameId) -> Result<bool> {
        let Some(then) = &self.basis else { return Ok(false) };
        Ok(*then != basis(self.tournament().await?.game(game)?, self.seat_holder()))
    }

    /// How stale a report may be. One that has waited must not replace a newer one from the same player.
    pub async fn seen(&self, game: GameId, version: Option<i64>) -> Result<Seen> {
        Ok(if self.is_overtaken(game).await? { Seen::Exactly(version) } else { Seen::ButForReports(version) })
    }
}

impl FromRequest for Sender {
    type Error = Error;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let header = |name: &str| Some(request.headers().get(name)?.to_str().ok()?.to_owned());
        let (author, basis) = (header("x-player"), header("x-basis"));
        let signed_in = Participant::from_request(request, payload);
        Box::pin(async move {
            let player = signed_in.await?;
            if author.is_some_and(|author| author != player.id().to_string()) {
                return Err(Error::forbidden(
                    "Another player is now signed in on this device. Open your own private link, and try again.",
                ));
            }
            Ok(Self { player, basis })
        })
    }
}

impl Deref for Sender {
    type Target = Participant;

    fn deref(&self) -> &Participant {
        &self.player
    }
}
