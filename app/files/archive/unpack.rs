//! From an archive's shape to an event. The domain then [checks](WholeEvent::check) that.
//!
//! A player's id is their entry number, and other ids are provisional.

use std::collections::{BTreeSet, HashMap, HashSet};

use adjutant_domain::history::{Act, Logged, Worded};
use adjutant_domain::ids::{AdjustmentId, ArmyId, ArrangementId, AwardId, EntryId, EventId, GameId, NewIds};
use adjutant_domain::refusal::{Refusal, Result, Within, check_count, require};
use adjutant_domain::reporting::Reports;
use adjutant_domain::rulesets::Pack;
use adjutant_domain::text;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::{Army, Details, Entry, MOST_PLAYERS};
use adjutant_domain::tournament::event::Event;
use adjutant_domain::tournament::game::Game;
use adjutant_domain::tournament::hall::{Announcement, Hall};
use adjutant_domain::tournament::lists::ArmyList;
use adjutant_domain::tournament::maps::HallMap;
use adjutant_domain::tournament::roster::Roster;
use adjutant_domain::tournament::round::Round;
use adjutant_domain::tournament::scenario::Plan;
use adjutant_domain::tournament::table::{self, Table};
use adjutant_domain::tournament::team_match::TeamMatch;
use adjutant_domain::tournament::whole_event::{Digest, WholeEvent};

use super::digest_from_hex;
use super::format::{self, Archive, Attachment};

pub struct Unpacked {
    pub whole: WholeEvent,
    /// The players, in the archive's order.
    pub listed: Vec<EntryId>,
    /// Still in the file.
    pub attachments: HashMap<ArmyId, Vec<Attachment>>,
    /// Likewise.
    pub pictures: Vec<Attachment>,
    ids: NewIds,
}

impl Unpacked {
    pub fn new(archive: Archive) -> Result<Self> {
        let Archive {
            format: _,
            version: _,
            slug,
            closed,
            settings,
            list_settings,
            hall,
            handouts,
            players,
            tables,
            maps,
            arrangements,
            pictures,
            plans,
            rounds,
            adjustments,
            awards,
            messages,
            history,
            pack,
        } = archive;
        let pack: Pack = Pack::parse(&pack).map_err(Refusal::invalid).within("pack")?;
        let history: Vec<Logged> = history.into_iter().map(logged).collect();
        let revision: i64 = history.last().map_or(0, |logged| logged.revision);
        let event: Event = Event {
            id: EventId(0),
            slug,
            settings,
            closed,
            hall: unpack_hall(hall),
            handouts,
            version: 0,
            revision,
        };

        let mut ids: NewIds = NewIds::for_revision(0);
        let mut tournament: Tournament = Tournament::new(event, pack);
        tournament.arrangements =
            arrangements.into_iter().map(|one| (ArrangementId(ids.take()), one)).collect();
        tournament.adjustments = adjustments.into_iter().map(|one| (AdjustmentId(ids.take()), one)).collect();
        tournament.own_awards = awards.into_iter().map(|one| (AwardId(ids.take()), one)).collect();
        tournament.messages = messages;
        let (set_ups, lists, links, erased_links) = Default::default();
        let whole: WholeEvent =
            WholeEvent { tournament, set_ups, list_settings, lists, links, erased_links, history };

        let mut unpacked: Self =
            Self { whole, listed: Vec::new(), attachments: HashMap::new(), pictures, ids };
        unpacked.add_players(players)?;
        unpacked.add_tables(tables)?;
        unpacked.add_maps(maps)?;
        for (index, plan) in plans.into_iter().enumerate() {
            unpacked.add_plan(plan).within(format_args!("plans[{index}]"))?;
        }
        for (index, round) in rounds.into_iter().enumerate() {
            unpacked.add_round(round).within(format_args!("rounds[{index}]"))?;
        }
        Ok(unpacked)
    }

    fn add_players(&mut self, archived: Vec<format::Player>) -> Result<()> {
        check_count("players", archived.iter().filter(|entry| !entry.kind.is_team()).count(), MOST_PLAYERS)?;
        let mut players: Vec<Entry> = Vec::new();
        for (index, player) in archived.into_iter().enumerate() {
            players.push(self.player(player).within(format_args!("players[{index}]"))?);
        }
        self.listed = players.iter().map(|player| player.id).collect();
        self.whole.tournament.roster = Roster::new(players);
        Ok(())
    }

    fn player(&mut self, archived: format::Player) -> Result<Entry> {
        let format::Player {
            entry,
            kind,
            details,
            _required,
            queue_number,
            link_hashes,
            erased_links,
            armies,
        } = archived;
        let (id, mut details): (EntryId, Details) = (EntryId(entry.0.into()), details.0?);
        let earlier = self.whole.links.insert(id, digests("link_hashes", &link_hashes)?);
        require(earlier.is_none(), "entry", "Another player has the same entry number.")?;
        self.whole.erased_links.insert(id, digests("erased_links", &erased_links)?);
        for (index, army) in armies.into_iter().enumerate() {
            details.armies.push(self.army(army).within(format_args!("armies[{index}]"))?);
        }
        Ok(Entry { id, number: entry, kind, details, queue_number, link_generation: 1, version: 0 })
    }

    fn army(&mut self, format::Army { army, modifier, list, attachments }: format::Army) -> Result<Army> {
        let id: ArmyId = ArmyId(self.ids.take());
        self.whole.lists.extend(list.map(|approval| (id, ArmyList { approval, version: 0 })));
        self.attachments.insert(id, attachments);
        Ok(Army { id: Some(id), modifier, ..army.0? })
    }

    fn add_maps(&mut self, archived: Vec<format::Map>) -> Result<()> {
        for (index, format::Map { table, kept, map }) in archived.into_iter().enumerate() {
            let twin: Option<HallMap> = self.whole.tournament.maps.insert(table, HallMap::new(map, kept));
            require(twin.is_none(), "table", "This table has two maps.")
                .within(format_args!("maps[{index}]"))?;
        }
        Ok(())
    }

    fn add_tables(&mut self, archived: Vec<format::Table>) -> Result<()> {
        let mut numbers: HashSet<u32> = HashSet::new();
        for (index, format::Table { number, table, _required }) in archived.into_iter().enumerate() {
            let place: String = format!("tables[{index}]");
            table::check_number(number).map_err(|fault| fault.at("number")).within(&place)?;
            require(numbers.insert(number), "number", "This table is there twice.").within(&place)?;
            self.whole.tournament.put_table(number, table.0.and_then(Table::checked).within(&place)?);
        }
        Ok(())
    }

    fn add_plan(&mut self, archived: format::Plan) -> Result<()> {
        let format::Plan { round, plan, finishes_at, play_by, pictures, published_ahead } = archived;
        let Tournament { pack, plans, .. } = &mut self.whole.tournament;
        let plan: Plan = Plan { scenario: plan, finishes_at, play_by, pictures, published_ahead, version: 0 }
            .checked(round, pack)?;
        require(plans.insert(round, plan).is_none(), "round", "This round is planned twice.")
    }

    fn add_round(&mut self, archived: format::Round) -> Result<()> {
        let format::Round {
            number,
            stage,
            lineup,
            published,
            opposite_sides,
            basis,
            look_ahead_cut_short,
            matches,
            games,
            bench,
            benched_squads,
        } = archived;
        let basis: Option<Digest> = basis.as_deref().map(digest).transpose().within("basis")?;
        let mut round: Round = Round {
            number,
            stage,
            lineup,
            published,
            opposite_sides,
            basis: basis.map(Vec::from),
            look_ahead_cut_short,
            version: 0,
            matches: Vec::new(),
            bench: bench.into_iter().map(|place| (place.player, place.why)).collect(),
            benched_squads,
        };
        let mut teams: Vec<TeamMatch> = Vec::new();
        for format::Match { a, b, state } in matches {
            teams.push(TeamMatch {
                id: GameId(self.ids.take()),
                round: number,
                a,
                b,
                state,
                games: Vec::new(),
                version: 1,
            });
        }
        let mut played: Vec<Game> = Vec::new();
        for (index, game) in games.into_iter().enumerate() {
            played.push(self.game(number, game).within(format_args!("games[{index}]"))?);
        }
        round.assemble(teams, played);
        self.whole.tournament.rounds.push(round);
        Ok(())
    }

    fn game(&mut self, round: u32, archived: format::Game) -> Result<Game> {
        let format::Game { table, a, b, details, result, postponed, set_up } = archived;
        let id: GameId = GameId(self.ids.take());
        self.whole.set_ups.extend(set_up.map(|set_up| (id, set_up)));
        Ok(Game {
            id,
            round,
            table,
            a: a.player,
            b: b.player,
            army_a: self.army_at(&a).within("a")?,
            army_b: self.army_at(&b).within("b")?,
            details: details.0?,
            reports: Reports { from_a: a.report, from_b: b.report, confirmed: result, postponed },
            version: 1,
            staff_version: 1,
        })
    }

    fn army_at(&self, seat: &format::Seat) -> Result<Option<ArmyId>> {
        let (Some(position), Some(player)) = (seat.army, self.whole.tournament.roster.get(seat.player))
        else {
            return Ok(None);
        };
        text::check_range("army", position, 1..=player.details.armies.len())?;
        Ok(player.armies().nth(position - 1).map(|(id, _)| id))
    }
}

fn unpack_hall(
    format::Hall { clock, announcements, printed_origin, has_had_check_in }: format::Hall,
) -> Hall {
    let announcements: Vec<Announcement> =
        announcements.into_iter().map(|text| Announcement { id: 0, text }).collect();
    Hall { clock, announcements, printed_origin, has_had_check_in }
}

fn logged(format::Logged { revision, at, actor, summary, changes, coded }: format::Logged) -> Logged {
    let act: Act = coded.unwrap_or_else(|| Worded { actor, summary, differences: changes }.into());
    Logged { revision, made_at: at, act }
}

fn digests(field: &str, in_hex: &[String]) -> Result<BTreeSet<Digest>> {
    let mut digests: BTreeSet<Digest> = BTreeSet::new();
    for (index, hex) in in_hex.iter().enumerate() {
        digests.insert(digest(hex).within(format_args!("{field}[{index}]"))?);
    }
    Ok(digests)
}

fn digest(hex: &str) -> Result<Digest> {
    digest_from_hex(hex).ok_or_else(|| Refusal::invalid("A SHA-256 is 64 hexadecimal digits."))
}
