//! From an event to its archive. The same event always gives the same bytes.
//!
//! Records are taken apart field by field, so that a new field does not compile until it has a place here.

use std::collections::BTreeSet;

use adjutant_domain::reporting::{Claim, Reports};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::format::{self, Archive};
use crate::error::{Error, Result};
use crate::model::arrangement::Arrangement;
use crate::model::hall::Hall;
use crate::model::history::{Entry, Record, mention};
use crate::model::ids::{ArmyId, PlayerId};
use crate::model::player::{Army, Details, Player};
use crate::model::prizes::{Adjustment, OwnAward};
use crate::model::roster::Roster;
use crate::model::round::{Game, Round};
use crate::model::scenario::{GameSetUp, Plan};
use crate::model::table::Table;
use crate::model::text::hex;
use crate::model::whole_event::WholeEvent;

pub enum Piece {
    Text(String),
    /// The file with this SHA-256 goes here, as [`attached`] writes it.
    Attachment(String),
}

/// The archive with its attached files in it, which need then be at hand only one at a time.
pub fn pieces(whole: WholeEvent) -> Result<Vec<Piece>> {
    let archive = describe(whole);
    let json = serde_json::to_string(&archive).map_err(Error::internal)?;
    let (mut pieces, mut rest) = (Vec::new(), json.as_str());
    for army in archive.players.into_iter().flat_map(|player| player.armies) {
        for format::Attachment { sha256, .. } in army.attachments {
            let opening = format!(r#"{{"sha256":"{sha256}""#);
            let lost = || Error::internal(anyhow::anyhow!("an attachment has no place in its archive"));
            let (before, after) = rest.split_once(&opening).ok_or_else(lost)?;
            pieces.extend([Piece::Text(format!("{before}{opening}")), Piece::Attachment(sha256)]);
            rest = after;
        }
    }
    pieces.push(Piece::Text(rest.to_owned()));
    Ok(pieces)
}

pub fn attached(content: &[u8]) -> String {
    format!(r#","base64":"{}""#, STANDARD.encode(content))
}

/// The archive with its attached files only named.
pub fn write(whole: WholeEvent) -> Result<Vec<u8>> {
    serde_json::to_vec(&describe(whole)).map_err(Error::internal)
}

fn describe(mut whole: WholeEvent) -> Archive {
    let history = std::mem::take(&mut whole.history);
    let (snapshot, roster) = (&whole.snapshot, &whole.snapshot.roster);
    Archive {
        format: format::NAME.to_owned(),
        version: format::VERSION,
        slug: snapshot.event.slug.clone(),
        closed: snapshot.event.closed,
        settings: snapshot.event.settings.clone(),
        list_settings: whole.list_settings.clone(),
        hall: hall(snapshot.event.hall.clone()),
        players: roster.all().iter().map(|one| player(&whole, one)).collect(),
        tables: snapshot.tables.clone().into_iter().map(table).collect(),
        arrangements: snapshot.arrangements.iter().map(|(_, one)| arrangement(roster, *one)).collect(),
        plans: snapshot.plans.clone().into_iter().map(plan).collect(),
        rounds: snapshot.rounds.iter().map(|one| round(&whole, one.clone())).collect(),
        adjustments: snapshot.adjustments.iter().map(|one| adjustment(roster, one.clone())).collect(),
        awards: snapshot.own_awards.iter().map(|(_, one)| award(roster, one.clone())).collect(),
        history: history.into_iter().map(|entry| change(roster, entry)).collect(),
        pack: snapshot.pack.source().to_owned(),
    }
}

fn hall(Hall { clock, announcements, printed_origin, has_had_check_in }: Hall) -> format::Hall {
    let announcements = announcements.into_iter().map(|announcement| announcement.text).collect();
    format::Hall { clock, announcements, printed_origin, has_had_check_in }
}

fn player(whole: &WholeEvent, player: &Player) -> format::Player {
    let Details {
        name,
        club,
        email,
        armies,
        status,
        spare,
        bye_volunteer,
        seeding,
        fixed_table,
        paid,
        checked_in,
        painting,
        sportsmanship,
    } = player.details.clone();
    format::Player {
        entry: player.entry,
        name,
        club,
        email,
        status,
        spare,
        bye_volunteer,
        seeding,
        fixed_table,
        paid,
        checked_in,
        painting,
        sportsmanship,
        queue_number: player.queue_number,
        link_hashes: whole.links.get(&player.id).into_iter().flatten().map(|link| hex(link)).collect(),
        erased_links: whole
            .erased_links
            .get(&player.id)
            .into_iter()
            .flatten()
            .map(|link| hex(link))
            .collect(),
        armies: armies.into_iter().map(|one| army(whole, one)).collect(),
    }
}

fn army(whole: &WholeEvent, Army { id, nation, side, modifier }: Army) -> format::Army {
    let list = id.and_then(|id| whole.lists.get(&id));
    let files: BTreeSet<String> = list.into_iter().flat_map(|list| list.files()).collect();
    format::Army {
        nation,
        side,
        modifier,
        list: list.map(|list| list.approval.clone()),
        attachments: files.into_iter().map(|sha256| format::Attachment { sha256, base64: None }).collect(),
    }
}

fn table((number, Table { name, terrain, closed }): (u32, Table)) -> format::Table {
    format::Table { number, name, terrain, closed }
}

fn arrangement(roster: &Roster, arrangement: Arrangement) -> format::Arrangement {
    let entry = |id: PlayerId| roster.entry(id);
    match arrangement {
        Arrangement::Bye { round, player } => format::Arrangement::Bye { round, player: entry(player) },
        Arrangement::SitOut { round, player } => format::Arrangement::SitOut { round, player: entry(player) },
        Arrangement::Game { round, a, b, table } => {
            format::Arrangement::Game { round, a: entry(a), b: entry(b), table }
        }
        Arrangement::Apart { a, b } => format::Arrangement::Apart { a: entry(a), b: entry(b) },
    }
}

fn plan((round, Plan { scenario, finishes_at, version: _ }): (u32, Plan)) -> format::Plan {
    format::Plan { round, plan: scenario, finishes_at }
}

fn round(whole: &WholeEvent, round: Round) -> format::Round {
    let Round { number, published, opposite_sides, basis, look_ahead_cut_short, version: _, games, bench } =
        round;
    let place = |(player, why)| format::BenchPlace { player: whole.snapshot.roster.entry(player), why };
    let mut bench: Vec<format::BenchPlace> = bench.into_iter().map(place).collect();
    bench.sort_by_key(|place| place.player);
    format::Round {
        number,
        published,
        opposite_sides,
        basis: basis.map(|basis| hex(&basis)),
        look_ahead_cut_short,
        games: games.into_iter().map(|one| game(whole, one)).collect(),
        bench,
    }
}

fn game(whole: &WholeEvent, game: Game) -> format::Game {
    let Game {
        id,
        round: _,
        table,
        a,
        b,
        army_a,
        army_b,
        same_side,
        origin,
        pinned,
        reports: Reports { from_a, from_b, confirmed, postponed },
        edited_by_own_player,
        version: _,
        staff_version: _,
    } = game;
    let set_up = whole.set_ups.get(&id).cloned();
    format::Game {
        table,
        a: seat(&whole.snapshot.roster, a, army_a, from_a),
        b: seat(&whole.snapshot.roster, b, army_b, from_b),
        same_side,
        origin,
        pinned,
        result: confirmed,
        postponed,
        edited_by_own_player,
        set_up: set_up.map(|GameSetUp { steps, sealed }| format::GameSetUp { steps, sealed }),
    }
}

fn seat(roster: &Roster, player: PlayerId, army: Option<ArmyId>, report: Option<Claim>) -> format::Seat {
    let position = army.and(roster.get(player)).map(|player| player.army_index(army) + 1);
    format::Seat { player: roster.entry(player), army: position, report }
}

fn adjustment(roster: &Roster, adjustment: Adjustment) -> format::Adjustment {
    let Adjustment { id: _, player, round, points, reason } = adjustment;
    format::Adjustment { player: roster.entry(player), round, points, reason }
}

fn award(roster: &Roster, OwnAward { title, player }: OwnAward) -> format::Award {
    format::Award { player: roster.entry(player), title }
}

fn change(roster: &Roster, entry: Entry) -> format::Change {
    let Entry { revision, made_at, actor, record: Record { summary, differences } } =
        entry.naming(|id| mention(PlayerId(roster.entry(id).0.into())));
    format::Change { revision, at: made_at, actor, summary, changes: differences }
}
