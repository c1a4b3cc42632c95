//! Results by side, nation, scenario and role.

use std::collections::{BTreeMap, HashMap};

use adjutant_domain::scoring::{Outcome, Seat, Verdict};
use serde::Serialize;

use super::ids::{GameId, PlayerId};
use super::round::Game;
use super::scenario::GameSetUp;
use super::snapshot::Snapshot;
use super::text;

#[derive(Debug, Serialize, schemars::JsonSchema)]
pub struct Statistics {
    /// Only games between different sides count.
    pub sides: Vec<Record>,
    pub nations: Vec<Record>,
    /// By scenario and role.
    pub scenarios: Vec<Record>,
}

/// How one side, nation or role has fared.
#[derive(Clone, Debug, Default, Serialize, schemars::JsonSchema)]
pub struct Record {
    pub name: String,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub points: i64,
}

/// Records by their names, whatever the letter case.
#[derive(Default)]
struct Records(BTreeMap<String, Record>);

impl Record {
    pub fn average(&self) -> String {
        format!("{:.1}", self.points as f64 / f64::from((self.wins + self.draws + self.losses).max(1)))
    }
}

impl Records {
    fn count(&mut self, name: Option<String>, verdict: Verdict, points: i32) {
        let Some(name) = name else { return };
        let record =
            self.0.entry(text::fold_case(&name)).or_insert_with(|| Record { name, ..Record::default() });
        record.points += i64::from(points);
        *match verdict {
            Verdict::Win => &mut record.wins,
            Verdict::Draw => &mut record.draws,
            Verdict::Loss => &mut record.losses,
        } += 1;
    }
}

impl Snapshot {
    pub fn statistics(&self, set_ups: &HashMap<GameId, GameSetUp>) -> Statistics {
        let [mut sides, mut nations, mut scenarios]: [Records; 3] = Default::default();
        for (game, outcome) in self.results_so_far() {
            let heading = self.heading(game, set_ups);
            let is_historical =
                Seat::BOTH.iter().all(|seat| self.side(game, *seat).is_some()) && !game.same_side;
            for seat in Seat::BOTH {
                let (verdict, points) =
                    (outcome.verdict(seat), self.event.settings.scoring.points.points(outcome, seat));
                let nation = self.fielded(game, seat).and_then(|army| army.nation.as_deref());
                let part = heading.as_ref().and_then(|heading| {
                    let scenario = self.pack.scenario(heading.scenario.as_deref()?)?;
                    let role = heading.seat(seat).role.as_deref().and_then(|role| scenario.role(role));
                    Some(role.map_or_else(
                        || scenario.name.clone(),
                        |role| format!("{}: {}", scenario.name, role.name.to_lowercase()),
                    ))
                });
                let own_title =
                    || Some(self.plan(game.round).scenario.title).filter(|title| !title.is_empty());
                sides.count(self.side(game, seat).filter(|_| is_historical), verdict, points);
                nations.count(nation.map(|nation| self.pack.nation_name(nation).to_owned()), verdict, points);
                scenarios.count(part.or_else(own_title), verdict, points);
            }
        }
        let [sides, nations, scenarios] =
            [sides, nations, scenarios].map(|records| records.0.into_values().collect());
        Statistics { sides, nations, scenarios }
    }

    /// The side for which each player has played most; the first that they played for, if it is even.
    pub(super) fn main_sides(&self) -> HashMap<PlayerId, String> {
        let mut spellings: HashMap<String, String> = HashMap::new();
        let mut played: HashMap<PlayerId, Vec<String>> = HashMap::new();
        for (game, _) in self.results_so_far() {
            for seat in Seat::BOTH {
                let side = self
                    .side(game, seat)
                    .map(|side| spellings.entry(text::fold_case(&side)).or_insert(side).clone());
                played.entry(game.player(seat)).or_default().extend(side);
            }
        }
        let commonest = |sides: &[String]| {
            sides.iter().rev().max_by_key(|side| sides.iter().filter(|one| one == side).count()).cloned()
        };
        played.into_iter().filter_map(|(player, sides)| Some((player, commonest(&sides)?))).collect()
    }

    fn side(&self, game: &Game, seat: Seat) -> Option<String> {
        Some(self.pack.side_name(&self.fielded(game, seat)?.side(&self.pack)?).to_owned())
    }

    fn results_so_far(&self) -> impl Iterator<Item = (&Game, &Outcome)> {
        self.published()
            .iter()
            .flat_map(|round| &round.games)
            .filter_map(|game| Some((game, game.reports.outcome()?)))
    }
}
