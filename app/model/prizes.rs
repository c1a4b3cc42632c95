//! Bonus and penalty points, and who wins what.

use std::collections::BTreeMap;

use adjutant_domain::standings::Row;
use serde::{Deserialize, Serialize};

use super::ids::{AdjustmentId, AwardId, PlayerId};
use super::player::{Details, Player};
use super::snapshot::Snapshot;
use super::soft_score::SoftScore;

#[derive(Clone, Debug, PartialEq, Serialize, schemars::JsonSchema)]
pub struct Adjustment {
    pub id: AdjustmentId,
    pub player: PlayerId,
    /// It counts in the standings from this round on, and in the latest even if that round is deleted.
    pub round: u32,
    pub points: i32,
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OwnAward {
    pub title: String,
    pub player: PlayerId,
}

#[derive(Clone, Debug, Serialize, schemars::JsonSchema)]
pub struct Award {
    /// Only the organiser's own have one.
    pub id: Option<AwardId>,
    pub title: String,
    /// More than one if they are level.
    pub players: Vec<PlayerId>,
}

impl Snapshot {
    /// The first three places, the best of each side, the soft scores, then the organiser's own.
    pub fn awards(&self) -> Vec<Award> {
        let standings = self.standings();
        let participants = self.participants();
        let has_played = |(_, row): &(&Player, &Row)| row.lines.iter().any(|line| line.verdict().is_some());
        let ranked: Vec<(&Player, u32)> =
            standings.rows().filter(has_played).map(|(player, row)| (player, row.place)).collect();
        // Someone who has yet to play may be ahead on a bonus, and takes nobody's award.
        let at_place = |place: usize| {
            let is_at = |own: u32| ranked.partition_point(|(_, other)| *other < own) + 1 == place;
            ranked.iter().filter(|(_, own)| is_at(*own)).map(|(player, _)| player.id).collect()
        };
        let mut awards: Vec<(String, Vec<PlayerId>)> = ["Overall winner", "Second", "Third"]
            .into_iter()
            .zip(1..)
            .map(|(title, place)| (title.to_owned(), at_place(place)))
            .collect();

        let mut sides: BTreeMap<String, Vec<(PlayerId, i64)>> = BTreeMap::new();
        let fielded = self.main_sides();
        for (player, place) in &ranked {
            if let Some(side) = fielded.get(&player.id) {
                sides.entry(side.clone()).or_default().push((player.id, -i64::from(*place)));
            }
        }
        awards
            .extend(sides.into_iter().map(|(side, players)| (format!("Best {side} player"), best(players))));

        let judged = |score: fn(&Details) -> Option<SoftScore>| {
            let took_part = self.roster.all().iter().filter(|player| participants.contains(&player.id));
            best(took_part.filter_map(|player| Some((player.id, score(&player.details)?))).collect())
        };
        awards.push(("Best painted army".to_owned(), judged(|details| details.painting)));
        awards.push(("Most sporting player".to_owned(), judged(|details| details.sportsmanship)));

        let earned = awards.into_iter().filter(|(_, players)| !players.is_empty());
        let own =
            self.own_awards.iter().filter(|(_, own)| participants.contains(&own.player)).map(|(id, own)| {
                Award { id: Some(*id), title: own.title.clone(), players: vec![own.player] }
            });
        earned.map(|(title, players)| Award { id: None, title, players }).chain(own).collect()
    }
}

/// Everyone who has the highest figure.
fn best<T: Copy + PartialOrd>(figures: Vec<(PlayerId, T)>) -> Vec<PlayerId> {
    let highest =
        figures.iter().map(|(_, figure)| *figure).reduce(|one, two| if two > one { two } else { one });
    figures.into_iter().filter(|(_, figure)| Some(*figure) == highest).map(|(player, _)| player).collect()
}
