//! How private links outlive a move. A link is signed by one installation for one row, so anywhere
//! else it is known by its SHA-256.

use std::collections::{BTreeSet, HashMap, HashSet};

use adjutant_domain::ids::EntryId;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::roster::Roster;
use adjutant_domain::tournament::whole_event::{Digest, MOST_LINKS_EACH, WholeEvent};

use crate::actions::App;
use crate::actions::secrets::link_digest;
use crate::store::archives::links::CarriedLink;

/// The links that an event has known for one player.
#[derive(Default)]
struct Known {
    working: BTreeSet<Digest>,
    revoked: BTreeSet<Digest>,
}

/// Gives each player this installation's link and those that the event carries, and any that were erased.
pub(super) fn add_to(app: &App, whole: &mut WholeEvent, carried: &[CarriedLink], erasures: &HashSet<Digest>) {
    let mut known = by_player(carried);
    for player in whole.tournament.roster.players() {
        let Known { mut working, mut revoked } = known.remove(&player.id).unwrap_or_default();
        while working.len() >= MOST_LINKS_EACH {
            working.pop_last();
        }
        working.insert(signed(app, player.id, player.link_generation));
        whole.links.insert(player.id, working);
        revoked.extend(signed_so_far(app, player.id, player.link_generation - 1));
        revoked.retain(|link| erasures.contains(link));
        whole.erased_links.insert(player.id, revoked);
    }
}

fn by_player(carried: &[CarriedLink]) -> HashMap<EntryId, Known> {
    let mut known: HashMap<EntryId, Known> = HashMap::new();
    for link in carried {
        let Known { working, revoked } = known.entry(link.player).or_default();
        let links: &mut BTreeSet<Digest> = if link.is_revoked { revoked } else { working };
        links.insert(link.digest);
    }
    known
}

/// Finds the players of `original` who are also in `whole`, and settles which of their links are to
/// work: one that either side has revoked does not. Returns their ids in `original`, by those in `whole`.
pub(super) fn recognise(
    app: &App,
    original: &Roster,
    carried: &[CarriedLink],
    whole: &mut WholeEvent,
) -> HashMap<EntryId, EntryId> {
    let mut known = by_player(carried);
    let (mut players, mut kept) = (whole.tournament.roster.all().to_vec(), HashMap::new());
    for player in &mut players {
        let Some(before) = original.entered_as(player.number) else { continue };
        if player.is_team() || before.is_team() {
            if is_same_team(original, before, &whole.tournament.roster, player) {
                player.link_generation = before.link_generation;
                kept.insert(player.id, before.id);
            }
            continue;
        }
        let own = signed(app, before.id, before.link_generation);
        let Known { mut working, mut revoked } = known.remove(&before.id).unwrap_or_default();
        working.insert(own);
        revoked.extend(signed_so_far(app, before.id, before.link_generation - 1));

        let erased = whole.erased_links.get(&player.id);
        let was_erased = erased.is_some_and(|erased| !erased.is_disjoint(&working));
        let links = whole.links.entry(player.id).or_default();
        player.link_generation = if !links.is_disjoint(&working) {
            links.retain(|link| *link != own && !revoked.contains(link));
            before.link_generation
        } else if !links.is_disjoint(&revoked) {
            // Replaced here since. Whoever held the old link could have read the others off its page.
            links.clear();
            before.link_generation
        } else if was_erased || is_same_person(before, player) {
            // Replaced while the event was away.
            before.link_generation + 1
        } else {
            // Both sides gave this entry number out, to different people.
            continue;
        };
        kept.insert(player.id, before.id);
    }
    whole.tournament.roster = Roster::new(players);
    kept
}

pub fn signed(app: &App, player: EntryId, generation: i32) -> Digest {
    link_digest(&app.key.player_token(player, generation))
}

/// Every link that this installation has given a player, up to `generation`.
pub fn signed_so_far(app: &App, player: EntryId, generation: i32) -> Vec<Digest> {
    (1..=generation).map(|generation| signed(app, player, generation)).collect()
}

/// Nobody signs in as a team, so it is known by its name or its players.
fn is_same_team(original: &Roster, before: &Entry, restored: &Roster, team: &Entry) -> bool {
    if before.is_team() != team.is_team() {
        return false;
    }
    let was_in_it = |member: &Entry| {
        original.members(before.id).any(|own| own.number == member.number && is_same_person(own, member))
    };
    team.name() == before.name() || restored.members(team.id).any(was_in_it)
}

fn is_same_person(one: &Entry, other: &Entry) -> bool {
    match (one.details.email_key(), other.details.email_key()) {
        (Some(one), Some(other)) => one == other,
        _ => one.name() == other.name(),
    }
}
