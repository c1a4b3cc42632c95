//! How private links outlive a move. A link is signed by one installation for one row, so anywhere
//! else it is known by its SHA-256.

use std::collections::{BTreeSet, HashMap};

use sha2::{Digest as _, Sha256};

use crate::actions::App;
use crate::model::ids::PlayerId;
use crate::model::player::Player;
use crate::model::roster::Roster;
use crate::model::whole_event::{Digest, WholeEvent};
use crate::store::archives::links::CarriedLink;

/// A player gains one each time that their event is restored as a new one.
pub(super) const MOST_EACH: usize = 100;

/// The links that an event has known for one player.
#[derive(Default)]
struct Known {
    working: BTreeSet<Digest>,
    revoked: BTreeSet<Digest>,
}

pub fn digest(token: &str) -> Digest {
    Sha256::digest(token).into()
}

/// Adds this installation's links to those that the event carries.
pub(super) fn add_own(app: &App, whole: &mut WholeEvent) {
    for player in whole.snapshot.roster.all() {
        let links = whole.links.entry(player.id).or_default();
        while links.len() >= MOST_EACH {
            links.pop_last();
        }
        links.insert(signed(app, player, player.link_generation));
    }
}

/// Finds the players of `original` who are also in `whole`, and settles which of their links are to
/// work: one that either side has revoked does not.
pub(super) fn recognise(
    app: &App,
    original: &Roster,
    carried: &[CarriedLink],
    whole: &mut WholeEvent,
) -> Vec<PlayerId> {
    let mut known: HashMap<PlayerId, Known> = HashMap::new();
    for link in carried {
        let Known { working, revoked } = known.entry(link.player).or_default();
        if link.is_revoked { revoked } else { working }.insert(link.digest);
    }
    let (mut players, mut kept) = (whole.snapshot.roster.all().to_vec(), Vec::new());
    for player in &mut players {
        let Some(before) = original.entered_as(player.entry) else { continue };
        let own = signed(app, before, before.link_generation);
        let Known { mut working, mut revoked } = known.remove(&before.id).unwrap_or_default();
        working.insert(own);
        revoked.extend((1..before.link_generation).map(|generation| signed(app, before, generation)));

        let links = whole.links.entry(player.id).or_default();
        player.link_generation = if !links.is_disjoint(&working) {
            links.retain(|link| *link != own && !revoked.contains(link));
            before.link_generation
        } else if !links.is_disjoint(&revoked) {
            // Replaced here since. Whoever held the old link could have read the others off its page.
            links.clear();
            before.link_generation
        } else if is_same_person(before, player) {
            // Replaced while the event was away.
            before.link_generation + 1
        } else {
            // Both sides gave this entry number out, to different people.
            continue;
        };
        kept.push(before.id);
    }
    whole.snapshot.roster = Roster::new(players);
    kept
}

fn signed(app: &App, player: &Player, generation: i32) -> Digest {
    digest(&app.key.player_token(player.id, generation))
}

fn is_same_person(one: &Player, other: &Player) -> bool {
    match (one.details.email_key(), other.details.email_key()) {
        (Some(one), Some(other)) => one == other,
        _ => one.name() == other.name(),
    }
}
