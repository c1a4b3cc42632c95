//! Who wins what.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::Serialize;

use super::Tournament;
use super::entry::{Details, Entry};
use super::membership::Entrants;
use super::placings::places_of_those_who_played;
use super::soft_score::SoftScore;
use super::standings::Standings;
use crate::ids::{AwardId, EntryId};
use crate::text;

const PODIUM: [(&str, u32); 3] = [("Overall winner", 1), ("Second", 2), ("Third", 3)];

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Award {
    /// Only the organiser's own have one.
    pub id: Option<AwardId>,
    pub title: String,
    /// More than one if they are level.
    pub players: Vec<EntryId>,
    /// Those who would have had it, but for the rule of one prize each.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub passed_from: Vec<EntryId>,
}

/// An award, with everyone who could win it and the figure by which they would. More is better.
struct Contest {
    title: String,
    figures: Vec<(EntryId, f64)>,
}

impl Tournament {
    /// The first three places, the best of each side, group and faction, the most of a counter, the soft scores, and
    /// then the organiser's own.
    pub fn awards(&self) -> Vec<Award> {
        let participants: HashSet<EntryId> = self.participants();
        let places: Vec<(&Entry, u32)> = places_of_those_who_played(&self.standings());
        let mut awards: Vec<Award> = Vec::new();
        for (title, place) in PODIUM {
            let winners = places.iter().filter(|(_, own)| *own == place).map(|(entrant, _)| entrant.id);
            awards.push(Award::new(None, title, winners.collect()));
        }
        let chosen = self.own_awards.iter().filter(|(_, own)| participants.contains(&own.player));
        let own: Vec<Award> =
            chosen.map(|(id, own)| Award::new(Some(*id), &own.title, vec![own.player])).collect();

        // A partner shares their pair's prize. A team's prize is none of its players' own.
        let seated = |id: &EntryId| self.roster.seated_as(*id);
        let mut rewarded: HashSet<EntryId> =
            awards.iter().chain(&own).flat_map(|award| &award.players).map(seated).collect();
        for contest in self.contests(&participants) {
            let mut award: Award = Award::new(None, &contest.title, contest.best(|_| true));
            let next: Vec<EntryId> = contest.best(|id| !rewarded.contains(&seated(id)));
            if self.event.settings.one_prize_each && !next.is_empty() {
                award.passed_from = std::mem::replace(&mut award.players, next);
                award.passed_from.retain(|id| !award.players.contains(id));
            }
            rewarded.extend(award.players.iter().map(seated));
            awards.push(award);
        }
        awards.retain(|award| !award.players.is_empty());
        awards.extend(own);
        awards
    }

    /// These go to players, whatever their teams have done.
    fn contests(&self, participants: &HashSet<EntryId>) -> Vec<Contest> {
        let standings: Standings<'_> = self.player_standings();
        let places = places_of_those_who_played(&standings).into_iter();
        let merits: Vec<(EntryId, f64)> =
            places.map(|(player, place)| (player.id, -f64::from(place))).collect();
        let mut contests: Vec<Contest> = Vec::new();
        if standings.are_of_members() {
            contests.push(Contest { title: "Best player".to_owned(), figures: merits.clone() });
        }
        for contest in
            self.fielded_parts().iter().flat_map(|fielded| best_of_each(fielded, &merits, self.entrants()))
        {
            // A faction can be a side or a group by itself.
            let is_same = |other: &Contest| {
                other.title == contest.title && other.best(|_| true) == contest.best(|_| true)
            };
            if !contests.iter().any(is_same) {
                contests.push(contest);
            }
        }
        let counters = self.event.settings.scoring.counters.iter().enumerate();
        for (index, counter) in counters.filter(|(_, counter)| counter.award) {
            let totals = standings.rows().map(|(player, row)| (player.id, row.counters[index] as f64));
            contests.push(Contest {
                title: format!("Most {}", text::in_sentence(&counter.name)),
                figures: totals.filter(|(_, total)| *total > 0.0).collect(),
            });
        }
        contests.push(self.judged("Best painted army", participants, |details| details.painting));
        contests.push(self.judged("Most sporting player", participants, |details| details.sportsmanship));
        contests
    }

    /// Each player's side, their group of factions, and their faction if that has an award.
    fn fielded_parts(&self) -> Vec<HashMap<EntryId, String>> {
        let pack = &self.pack;
        let mut parts: Vec<HashMap<EntryId, String>> = vec![
            self.most_fielded(|army| army.side_name(pack)),
            self.most_fielded(|army| pack.nation(army.nation.as_deref()?)?.group.clone()),
        ];
        if self.event.settings.scoring.faction_awards {
            parts.push(self.most_fielded(|army| Some(pack.nation_name(army.nation.as_deref()?).to_owned())));
        }
        parts
    }

    fn judged(
        &self,
        title: &str,
        among: &HashSet<EntryId>,
        score: fn(&Details) -> Option<SoftScore>,
    ) -> Contest {
        let judged = self.roster.all().iter().filter(|player| among.contains(&player.id));
        let figures = judged.filter_map(|player| Some((player.id, score(&player.details)?.0)));
        Contest { title: title.to_owned(), figures: figures.collect() }
    }
}

impl Award {
    fn new(id: Option<AwardId>, title: &str, players: Vec<EntryId>) -> Self {
        Self { id, title: title.to_owned(), players, passed_from: Vec::new() }
    }
}

impl Contest {
    /// Everyone who has the highest figure among those who may win.
    fn best(&self, may_win: impl Fn(&EntryId) -> bool) -> Vec<EntryId> {
        let open = self.figures.iter().filter(|(player, _)| may_win(player));
        let highest: Option<f64> = open.clone().map(|(_, figure)| *figure).reduce(f64::max);
        open.filter(|(_, figure)| Some(*figure) == highest).map(|(player, _)| *player).collect()
    }
}

fn best_of_each(
    fielded: &HashMap<EntryId, String>,
    merits: &[(EntryId, f64)],
    entrants: Entrants,
) -> Vec<Contest> {
    let who: &str = if entrants == Entrants::Pairs { "pair" } else { "player" };
    let mut by_name: BTreeMap<&str, Vec<(EntryId, f64)>> = BTreeMap::new();
    for (player, merit) in merits {
        if let Some(name) = fielded.get(player) {
            by_name.entry(name).or_default().push((*player, *merit));
        }
    }
    by_name
        .into_iter()
        .map(|(name, figures)| Contest { title: format!("Best {name} {who}"), figures })
        .collect()
}
