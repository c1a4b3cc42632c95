//! Bonus and penalty points, and who wins what.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::Tournament;
use super::entry::Details;
use super::membership::Entrants;
use super::soft_score::SoftScore;
use super::stages::first_stage;
use super::standings::Standings;
use crate::formats::{MOST_ROUNDS, MOST_STAGES};
use crate::ids::{AwardId, EntryId, HoldsIds, IdKind};
use crate::refusal::Result;
use crate::scoring::SCORE_LIMIT;
use crate::text;

const LONGEST_REASON: usize = 200;
/// Keeps any player's total within what a draw can weigh.
pub(crate) const MOST_ADJUSTMENTS_EACH: usize = 30;
pub(crate) const MOST_AWARDS: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Adjustment {
    pub player: EntryId,
    /// The one stage in which it counts.
    #[serde(default = "first_stage")]
    pub stage: u32,
    /// It counts from this round on, and in the latest standings of its stage even if that round is deleted.
    pub round: u32,
    pub points: i32,
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct OwnAward {
    pub title: String,
    pub player: EntryId,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Award {
    /// Only the organiser's own have one.
    pub id: Option<AwardId>,
    pub title: String,
    /// More than one if they are level.
    pub players: Vec<EntryId>,
}

impl Adjustment {
    pub(crate) fn checked(self) -> Result<Self> {
        text::check_range("stage", self.stage as usize, 1..=MOST_STAGES)?;
        text::check_range("round", self.round, 1..=MOST_ROUNDS)?;
        text::check_range("points", self.points, -SCORE_LIMIT..=SCORE_LIMIT)?;
        Ok(Self { reason: text::required_line("reason", &self.reason, LONGEST_REASON)?, ..self })
    }
}

impl OwnAward {
    pub(crate) fn checked(self) -> Result<Self> {
        Ok(Self { title: text::name("title", &self.title)?, ..self })
    }
}

impl HoldsIds for Adjustment {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        self.player.for_each_id(visit);
    }
}

impl HoldsIds for OwnAward {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        self.player.for_each_id(visit);
    }
}

impl Award {
    fn earned(title: impl Into<String>, players: Vec<EntryId>) -> Self {
        Self { id: None, title: title.into(), players }
    }
}

impl Tournament {
    /// The first three places, the best of each side, group and faction, the most of a counter, the soft scores, and
    /// then the organiser's own.
    pub fn awards(&self) -> Vec<Award> {
        let places: Vec<(EntryId, usize)> = places_of_those_who_played(&self.standings());
        let participants: HashSet<EntryId> = self.participants();
        let mut awards: Vec<Award> = Vec::new();
        for (title, place) in [("Overall winner", 1), ("Second", 2), ("Third", 3)] {
            let winners = places.iter().filter(|(_, own)| *own == place).map(|(player, _)| *player);
            awards.push(Award::earned(title, winners.collect()));
        }

        // The rest go to players, whatever their teams have done.
        let standings: Standings<'_> = self.player_standings();
        let places: Vec<(EntryId, usize)> = places_of_those_who_played(&standings);
        if standings.are_of_members() {
            let best = places.iter().filter(|(_, place)| *place == 1).map(|(player, _)| *player);
            awards.push(Award::earned("Best player", best.collect()));
        }
        let (pack, scoring) = (&self.pack, &self.event.settings.scoring);
        let mut fielded: Vec<HashMap<EntryId, String>> = vec![
            self.most_fielded(|army| army.side_name(pack)),
            self.most_fielded(|army| pack.nation(army.nation.as_deref()?)?.group.clone()),
        ];
        if scoring.faction_awards {
            fielded
                .push(self.most_fielded(|army| Some(pack.nation_name(army.nation.as_deref()?).to_owned())));
        }
        for award in fielded.iter().flat_map(|fielded| best_of_each(fielded, &places, self.entrants())) {
            // A faction can be a side or a group by itself.
            if awards
                .iter()
                .all(|earlier| (&earlier.title, &earlier.players) != (&award.title, &award.players))
            {
                awards.push(award);
            }
        }
        for (index, counter) in scoring.counters.iter().enumerate().filter(|(_, counter)| counter.award) {
            let totals = standings.rows().map(|(player, row)| (player.id, row.counters[index]));
            let title: String = format!("Most {}", text::in_sentence(&counter.name));
            awards.push(Award::earned(title, best(totals.filter(|(_, total)| *total > 0).collect())));
        }

        awards.push(Award::earned(
            "Best painted army",
            self.best_judged(&participants, |details| details.painting),
        ));
        awards.push(Award::earned(
            "Most sporting player",
            self.best_judged(&participants, |details| details.sportsmanship),
        ));
        awards.retain(|award| !award.players.is_empty());

        for (id, own) in self.own_awards.iter().filter(|(_, own)| participants.contains(&own.player)) {
            awards.push(Award { id: Some(*id), title: own.title.clone(), players: vec![own.player] });
        }
        awards
    }

    fn best_judged(
        &self,
        among: &HashSet<EntryId>,
        score: fn(&Details) -> Option<SoftScore>,
    ) -> Vec<EntryId> {
        let judged = self.roster.all().iter().filter(|player| among.contains(&player.id));
        best(judged.filter_map(|player| Some((player.id, score(&player.details)?))).collect())
    }
}

/// Someone who has yet to play may be ahead on a bonus, and takes nobody's award.
fn places_of_those_who_played(standings: &Standings<'_>) -> Vec<(EntryId, usize)> {
    let mut places: Vec<(EntryId, usize)> = Vec::new();
    let (mut place, mut place_in_standings) = (0, None);
    for (player, row) in standings.rows() {
        if row.lines.iter().all(|line| line.verdict().is_none()) {
            continue;
        }
        if place_in_standings != Some(row.place) {
            (place, place_in_standings) = (places.len() + 1, Some(row.place));
        }
        places.push((player.id, place));
    }
    places
}

fn best_of_each(
    fielded: &HashMap<EntryId, String>,
    places: &[(EntryId, usize)],
    entrants: Entrants,
) -> Vec<Award> {
    let who: &str = if entrants == Entrants::Pairs { "pair" } else { "player" };
    let mut by_name: BTreeMap<&str, Vec<(EntryId, Reverse<usize>)>> = BTreeMap::new();
    for (player, place) in places {
        if let Some(name) = fielded.get(player) {
            by_name.entry(name).or_default().push((*player, Reverse(*place)));
        }
    }
    by_name
        .into_iter()
        .map(|(name, players)| Award::earned(format!("Best {name} {who}"), best(players)))
        .collect()
}

/// Everyone who has the highest figure.
fn best<T: Copy + PartialOrd>(figures: Vec<(EntryId, T)>) -> Vec<EntryId> {
    let highest =
        figures.iter().map(|(_, figure)| *figure).reduce(|one, two| if two > one { two } else { one });
    figures.into_iter().filter(|(_, figure)| Some(*figure) == highest).map(|(player, _)| player).collect()
}
