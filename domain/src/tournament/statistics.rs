//! Results by side, faction, scenario and role.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use super::Tournament;
use super::entry::Army;
use super::game::Game;
use super::round::Round;
use super::scenario::SetUps;
use crate::ids::EntryId;
use crate::rulesets::Report;
use crate::scoring::{Outcome, Score, Scorer, Seat, Verdict};
use crate::text;
use crate::words::each_once;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Statistics {
    /// Only games between different sides count.
    pub sides: Vec<Tally>,
    pub nations: Vec<Tally>,
    /// By scenario and role.
    pub scenarios: Vec<Tally>,
}

/// How one side, nation or role has fared.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "Record"))]
pub struct Tally {
    pub name: String,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub points: i64,
    /// The total of each counter, by its id.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub counters: BTreeMap<String, i64>,
}

/// Tallies by their names, whatever the letter case.
#[derive(Default)]
struct Tallies(BTreeMap<String, Tally>);

impl Tally {
    pub fn average(&self) -> String {
        self.per_game(self.points)
    }

    pub fn average_of(&self, counter: &str) -> String {
        self.per_game(self.counters.get(counter).copied().unwrap_or(0))
    }

    fn per_game(&self, total: i64) -> String {
        format!("{:.1}", total as f64 / f64::from((self.wins + self.draws + self.losses).max(1)))
    }
}

impl Tallies {
    fn count(&mut self, name: &str, verdict: Verdict, points: i32, score: &Score) {
        let tally: &mut Tally = self
            .0
            .entry(text::fold_case(name))
            .or_insert_with(|| Tally { name: name.to_owned(), ..Tally::default() });
        tally.points += i64::from(points);
        for (id, value) in score.counters.iter() {
            *tally.counters.entry(id.to_owned()).or_default() += i64::from(value);
        }
        match verdict {
            Verdict::Win => tally.wins += 1,
            Verdict::Draw => tally.draws += 1,
            Verdict::Loss => tally.losses += 1,
        }
    }
}

impl Tournament {
    pub fn statistics(&self, set_ups: &SetUps) -> Statistics {
        let [mut sides, mut nations, mut scenarios]: [Tallies; 3] = Default::default();
        let scorer: Scorer<'_> = self.event.settings.scorer();
        for (game, outcome) in self.results_so_far() {
            let heading: Option<Report> = self.heading(game, set_ups);
            let is_historical: bool =
                Seat::BOTH.iter().all(|seat| self.side(game, *seat).is_some()) && !game.details.same_side;
            for seat in Seat::BOTH {
                let points: i32 = game.reports.points(scorer, seat).unwrap_or(0);
                let (verdict, score): (Verdict, &Score) = (outcome.verdict(seat), outcome.score(seat));
                if is_historical && let Some(side) = self.side(game, seat) {
                    sides.count(&side, verdict, points, score);
                }
                let armies = self.all_fielded(game, seat).into_iter();
                for nation in each_once(armies.filter_map(|(_, army)| army.nation.as_deref())) {
                    nations.count(self.pack.nation_name(nation), verdict, points, score);
                }
                if let Some(part) = self.part_played(game, seat, heading.as_ref()) {
                    scenarios.count(&part, verdict, points, score);
                }
            }
        }
        let [sides, nations, scenarios] =
            [sides, nations, scenarios].map(|tallies| tallies.0.into_values().collect());
        Statistics { sides, nations, scenarios }
    }

    /// A seat's scenario and role, or else the title that the organiser gave the round.
    fn part_played(&self, game: &Game, seat: Seat, heading: Option<&Report>) -> Option<String> {
        let Some(scenario) = heading.and_then(|heading| self.pack.scenario(heading.scenario.as_deref()?))
        else {
            return Some(self.plan(game.round).scenario.title).filter(|title| !title.is_empty());
        };
        match heading?.seat(seat).role.as_deref().and_then(|role| scenario.role(role)) {
            Some(role) => Some(format!("{}: {}", scenario.name, role.name.to_lowercase())),
            None => Some(scenario.name.clone()),
        }
    }

    /// What each player has fielded most, such as a side or a faction; the first that they fielded, if it is even.
    pub(super) fn most_fielded(&self, part: impl Fn(&Army) -> Option<String>) -> HashMap<EntryId, String> {
        let mut spellings: HashMap<String, String> = HashMap::new();
        let mut played: HashMap<EntryId, Vec<String>> = HashMap::new();
        for (game, _) in self.results_so_far() {
            for seat in Seat::BOTH {
                let name = self
                    .shared_by(game, seat, &part)
                    .map(|name| spellings.entry(text::fold_case(&name)).or_insert(name).clone());
                played.entry(game.player(seat)).or_default().extend(name);
            }
        }
        let commonest = |names: &[String]| {
            names.iter().rev().max_by_key(|name| names.iter().filter(|one| one == name).count()).cloned()
        };
        played.into_iter().filter_map(|(player, names)| Some((player, commonest(&names)?))).collect()
    }

    fn side(&self, game: &Game, seat: Seat) -> Option<String> {
        self.shared_by(game, seat, |army| army.side_name(&self.pack))
    }

    /// Something about a seat's army, or about both armies of a pair if it is the same for them.
    fn shared_by(&self, game: &Game, seat: Seat, part: impl Fn(&Army) -> Option<String>) -> Option<String> {
        let mut parts = self.all_fielded(game, seat).into_iter().map(|(_, army)| part(army));
        let first: String = parts.next()??;
        parts
            .all(|other| other.is_some_and(|other| text::fold_case(&other) == text::fold_case(&first)))
            .then_some(first)
    }

    fn results_so_far(&self) -> impl Iterator<Item = (&Game, &Outcome)> {
        self.published()
            .iter()
            .flat_map(Round::games)
            .filter_map(|game| Some((game, game.reports.outcome()?)))
    }
}
