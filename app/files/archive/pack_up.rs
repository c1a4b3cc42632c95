//! From an event to its archive's shape.
//!
//! Records are embedded or taken apart field by field, so that a new field cannot be left out.

use std::collections::{BTreeSet, HashMap};

use adjutant_domain::history::{Logged, Worded, mention};
use adjutant_domain::ids::{ArmyId, EntryId};
use adjutant_domain::reporting::{Claim, Reports};
use adjutant_domain::text::hex;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::{Army, Entry};
use adjutant_domain::tournament::event::Settings;
use adjutant_domain::tournament::game::Game;
use adjutant_domain::tournament::hall::Hall;
use adjutant_domain::tournament::lists::ArmyList;
use adjutant_domain::tournament::maps::HallMap;
use adjutant_domain::tournament::matches::Match;
use adjutant_domain::tournament::roster::Roster;
use adjutant_domain::tournament::round::Round;
use adjutant_domain::tournament::scenario::{Plan, SetUps};
use adjutant_domain::tournament::team_match::TeamMatch;
use adjutant_domain::tournament::whole_event::{Digest, WholeEvent};
use serde::{Serialize, Serializer};

use super::format::{self, Archive};
use super::renumber_players;
use crate::wording;

type Lists = HashMap<ArmyId, ArmyList>;
type Links = HashMap<EntryId, BTreeSet<Digest>>;

/// A history that is put into words one entry at a time, as it is written.
pub(super) struct History {
    entries: Vec<Logged>,
    settings: Settings,
}

pub(super) fn archive(mut whole: WholeEvent) -> Archive<History> {
    // They name no player by id.
    let (mut set_ups, mut lists) = (std::mem::take(&mut whole.set_ups), std::mem::take(&mut whole.lists));
    name_players_by_entry(&mut whole);
    let WholeEvent { tournament, list_settings, links, erased_links, history, set_ups: _, lists: _ } = whole;
    let pictures: Vec<format::Attachment> = tournament
        .files()
        .into_iter()
        .map(|sha256| format::Attachment { sha256: sha256.to_owned(), base64: None })
        .collect();
    let Tournament {
        event,
        pack,
        roster,
        rounds,
        arrangements,
        tables,
        maps,
        plans,
        adjustments,
        own_awards,
        messages,
        ranked: _,
    } = tournament;
    let history: History = History { entries: history, settings: event.settings.clone() };
    Archive {
        format: format::NAME.to_owned(),
        version: format::VERSION,
        slug: event.slug,
        closed: event.closed,
        settings: event.settings,
        list_settings,
        hall: hall(event.hall),
        handouts: event.handouts,
        players: roster
            .all()
            .iter()
            .map(|one| player(one.clone(), &mut lists, &links, &erased_links))
            .collect(),
        maps: maps
            .into_iter()
            .map(|(table, HallMap { map, kept, earlier: _, version: _ })| format::Map { table, kept, map })
            .collect(),
        tables: tables
            .into_iter()
            .map(|(number, table)| format::Table {
                number,
                table: table.into(),
                _required: Default::default(),
            })
            .collect(),
        arrangements: arrangements.into_iter().map(|(_, arrangement)| arrangement).collect(),
        pictures,
        plans: plans.into_iter().map(plan).collect(),
        rounds: rounds.into_iter().map(|one| round(one, &roster, &mut set_ups)).collect(),
        adjustments: adjustments.into_iter().map(|(_, adjustment)| adjustment).collect(),
        awards: own_awards.into_iter().map(|(_, award)| award).collect(),
        messages,
        history,
        pack: pack.source().to_owned(),
    }
}

fn name_players_by_entry(whole: &mut WholeEvent) {
    let players = whole.tournament.roster.all().iter();
    let entries: HashMap<i64, i64> = players.map(|player| (player.id.0, player.number.0.into())).collect();
    renumber_players(whole, &entries);
}

fn hall(Hall { clock, announcements, printed_origin, has_had_check_in }: Hall) -> format::Hall {
    let announcements: Vec<String> =
        announcements.into_iter().map(|announcement| announcement.text).collect();
    format::Hall { clock, announcements, printed_origin, has_had_check_in }
}

fn player(player: Entry, lists: &mut Lists, links: &Links, erased_links: &Links) -> format::Player {
    let Entry { id, number, kind, mut details, queue_number, link_generation: _, version: _ } = player;
    format::Player {
        entry: number,
        kind,
        queue_number,
        link_hashes: in_hex(links.get(&id)),
        erased_links: in_hex(erased_links.get(&id)),
        armies: details.armies.drain(..).map(|one| army(one, lists)).collect(),
        details: details.into(),
        _required: Default::default(),
    }
}

fn in_hex(links: Option<&BTreeSet<Digest>>) -> Vec<String> {
    links.into_iter().flatten().map(|link| hex(link)).collect()
}

fn army(mut army: Army, lists: &mut Lists) -> format::Army {
    let list: Option<ArmyList> = army.id.take().and_then(|id| lists.remove(&id));
    let files: BTreeSet<String> = list.iter().flat_map(ArmyList::files).collect();
    format::Army {
        modifier: army.modifier.take(),
        army: army.into(),
        list: list.map(|list| list.approval),
        attachments: files.into_iter().map(|sha256| format::Attachment { sha256, base64: None }).collect(),
    }
}

fn plan((round, plan): (u32, Plan)) -> format::Plan {
    let Plan { scenario, finishes_at, play_by, pictures, published_ahead, version: _ } = plan;
    format::Plan { round, plan: scenario, finishes_at, play_by, pictures, published_ahead }
}

fn round(round: Round, roster: &Roster, set_ups: &mut SetUps) -> format::Round {
    let Round {
        number,
        stage,
        lineup,
        published,
        opposite_sides,
        basis,
        look_ahead_cut_short,
        version: _,
        matches,
        mut bench,
        mut benched_squads,
    } = round;
    benched_squads.sort_unstable();
    let (mut of_teams, mut games): (Vec<format::Match>, Vec<Game>) = Default::default();
    for met in matches {
        match met {
            Match::OneGame(game) => games.push(game),
            Match::Teams(TeamMatch { id: _, round: _, a, b, mut state, games: own, version: _ }) => {
                // Staff who play can download an archive, so it holds no choice that is still sealed.
                state.exchange = state.exchange.without_seal();
                of_teams.push(format::Match { a, b, state });
                games.extend(own);
            }
        }
    }
    bench.sort_by_key(|(player, _)| *player);
    format::Round {
        number,
        stage,
        lineup,
        published,
        opposite_sides,
        basis: basis.as_deref().map(hex),
        look_ahead_cut_short,
        matches: of_teams,
        benched_squads,
        games: games.into_iter().map(|one| game(one, roster, set_ups)).collect(),
        bench: bench.into_iter().map(|(player, why)| format::BenchPlace { player, why }).collect(),
    }
}

fn game(game: Game, roster: &Roster, set_ups: &mut SetUps) -> format::Game {
    let Game { id, round: _, table, a, b, army_a, army_b, details, reports, version: _, staff_version: _ } =
        game;
    let Reports { from_a, from_b, confirmed, postponed } = reports;
    format::Game {
        table,
        a: seat(roster, a, army_a, from_a),
        b: seat(roster, b, army_b, from_b),
        details: details.into(),
        result: confirmed,
        postponed,
        set_up: set_ups.remove(&id),
    }
}

fn seat(roster: &Roster, player: EntryId, army: Option<ArmyId>, report: Option<Claim>) -> format::Seat {
    let position: Option<usize> = army.and(roster.get(player)).map(|player| player.army_index(army) + 1);
    format::Seat { player, army: position, report }
}

impl Serialize for History {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.entries.iter().map(|entry| logged(entry.clone(), &self.settings)))
    }
}

fn logged(Logged { revision, made_at, act }: Logged, settings: &Settings) -> format::Logged {
    let Worded { actor, summary, differences } = wording::act(&act, settings, &mention);
    format::Logged { revision, at: made_at, actor, summary, changes: differences, coded: Some(act) }
}
