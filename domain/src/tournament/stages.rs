//! An event's stages, and the rounds that each has or will have.

use std::borrow::Cow;
use std::mem::{Discriminant, discriminant};

use super::Tournament;
use super::entry::Entry;
use super::event::Settings;
use super::game::Game;
use super::membership::Entrants;
use super::round::Round;
use crate::formats::knockout::{Knockout, round_name};
use crate::formats::swiss::{PairBy, Swiss};
use crate::formats::{Format, MOST_ROUNDS};
use crate::ids::EntryId;
use crate::refusal::{Refusal, Result};
use crate::scoring::Tiebreak;
use crate::text;

/// A run of rounds in one format. Until it begins, its rounds are those that today's field would play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    /// From 1.
    pub number: u32,
    pub format: Format,
    pub first_round: u32,
    pub last_round: u32,
}

impl Settings {
    /// One for each stage. There is at least one.
    pub fn formats(&self) -> Cow<'_, [Format]> {
        if self.stages.is_empty() {
            return Cow::Owned(vec![Format::Swiss(Swiss::plain(self.rounds))]);
        }
        Cow::Borrowed(&self.stages)
    }

    pub fn format(&self, stage: u32) -> Format {
        let stated: Option<&Format> = self.stages.get((stage as usize).saturating_sub(1));
        stated.or(self.stages.last()).copied().unwrap_or(Format::Swiss(Swiss::plain(self.rounds)))
    }

    pub fn tiebreaks_of(&self, stage: u32) -> Vec<Tiebreak> {
        let of_teams: Option<Vec<Tiebreak>> = self.teams.as_ref().map(|rules| rules.tiebreaks.clone());
        self.format(stage).tiebreaks(&of_teams.unwrap_or_else(|| self.scoring.tiebreaks_in_force()))
    }

    /// How its first Swiss stage is paired.
    pub fn pair_by(&self) -> PairBy {
        let first = self
            .stages
            .iter()
            .find_map(|format| if let Format::Swiss(swiss) = format { Some(swiss) } else { None });
        first.map_or(PairBy::Points, |swiss| swiss.pair_by)
    }

    /// Whether the whole event is one Swiss stage, however that is paired.
    pub fn is_all_swiss(&self) -> bool {
        matches!(*self.formats(), [Format::Swiss(_)])
    }

    /// Whether `rounds` means anything.
    pub fn has_swiss(&self) -> bool {
        self.formats().iter().any(|format| format.is_swiss())
    }

    pub fn has_league(&self) -> bool {
        self.stages.iter().any(|format| format.is_league())
    }

    /// Makes `rounds` and `stages` agree, by whichever differs from `before`. The stages win if both do.
    pub(crate) fn with_stages_settled(mut self, before: &Self) -> Result<Self> {
        let has_new_rounds: bool = self.rounds != before.rounds && self.stages == *before.formats();
        match self.stages.iter_mut().find(|format| format.is_swiss()) {
            Some(Format::Swiss(swiss)) if has_new_rounds => swiss.rounds = self.rounds,
            Some(Format::Swiss(swiss)) => self.rounds = swiss.rounds,
            _ if has_new_rounds => {
                let refusal: &str =
                    "This event has no Swiss stage, so its rounds follow from the number of players.";
                return Err(Refusal::invalid(refusal).at("rounds"));
            }
            _ => {}
        }
        if self.stages == [Format::Swiss(Swiss::plain(self.rounds))] {
            self.stages.clear();
        }
        Ok(self)
    }

    /// "Swiss", "Groups" or "Top 8".
    pub fn stage_name(&self, stage: u32) -> String {
        let format: Format = self.format(stage);
        let name: &str = match format {
            Format::Knockout(Knockout { size: Some(size), .. }) if stage > 1 => return format!("Top {size}"),
            Format::Knockout(_) => "Knockout",
            Format::Swiss(_) => "Swiss",
            Format::League(_) => "League",
            Format::RoundRobin(round_robin) if round_robin.groups > 1 => "Groups",
            Format::RoundRobin(_) => "Round robin",
        };
        if self.has_another_like(stage) { format!("{name} (stage {stage})") } else { name.to_owned() }
    }

    /// The same within a sentence: "the top 8".
    pub fn stage_phrase(&self, stage: u32) -> String {
        match (self.format(stage).is_swiss(), self.has_another_like(stage)) {
            (true, true) => format!("the Swiss rounds (stage {stage})"),
            (true, false) => "the Swiss rounds".to_owned(),
            (false, _) => format!("the {}", self.stage_name(stage).to_lowercase()),
        }
    }

    /// Whether two stages or more have the format of this one.
    fn has_another_like(&self, stage: u32) -> bool {
        let kind: Discriminant<Format> = discriminant(&self.format(stage));
        self.stages.iter().filter(|other| discriminant(*other) == kind).count() > 1
    }

    /// A sentence on how each stage is played.
    pub fn describe_stages(&self) -> Vec<String> {
        self.formats()
            .iter()
            .zip(1..)
            .map(|(format, stage)| describe(*format, stage, self.entrants()))
            .collect()
    }
}

/// `stage` is its number.
pub fn describe(format: Format, stage: u32, entrants: Entrants) -> String {
    let who: String = match format.size() {
        Some(size) if stage == 1 => format!("Up to {size} {}", entrants.many()),
        Some(size) => format!("The best {size}"),
        None => format!("All {}", entrants.many()),
    };
    match format {
        Format::Swiss(Swiss { rounds, pair_by, .. }) => {
            let how: &str = match pair_by {
                PairBy::Points => "",
                PairBy::WinPath => ", paired by win path",
                PairBy::Random => ", paired at random",
            };
            format!("{who} play {} of Swiss{how}.", text::count(rounds as usize, "round"))
        }
        Format::RoundRobin(each) | Format::League(each) => {
            let kind: &str = if format.is_league() { "a league" } else { "a round robin" };
            let groups: String =
                if each.groups > 1 { format!(" in {} groups", each.groups) } else { String::new() };
            format!(
                "{who} play {kind}{groups}, and meet {}.",
                if each.meetings == 1 { "once" } else { "twice" }
            )
        }
        Format::Knockout(knockout) => {
            let reseeded: &str = if knockout.reseed { ", reseeded after each round" } else { "" };
            let third: &str = if knockout.third_place { ", with a game for third place" } else { "" };
            format!("{who} play a knockout{reseeded}{third}.")
        }
    }
}

impl Stage {
    pub fn rounds(self) -> u32 {
        self.last_round + 1 - self.first_round
    }

    pub(crate) fn has(self, round: u32) -> bool {
        (self.first_round..=self.last_round).contains(&round)
    }
}

impl Tournament {
    /// In the order of play. There is at least one.
    pub fn stages(&self) -> Vec<Stage> {
        let mut entrants: usize = self.roster.field().count();
        let mut stages: Vec<Stage> = Vec::new();
        for (&format, number) in self.event.settings.formats().iter().zip(1..) {
            entrants = match (self.lineup(number), format.size()) {
                (Some(lineup), _) => lineup.seeds.len(),
                // More may yet enter, and the organiser may want to plan for them.
                (None, Some(size)) if self.published().is_empty() && (number > 1 || entrants < 2) => {
                    size as usize
                }
                (None, size) => {
                    entrants.min(self.roster.field().count()).min(size.unwrap_or(u32::MAX) as usize)
                }
            };
            let first_round: u32 = stages.last().map_or(1, |stage| stage.last_round + 1);
            let last_round: u32 = first_round + self.count_rounds(number, entrants) - 1;
            stages.push(Stage { number, format, first_round, last_round });
        }
        stages
    }

    fn count_rounds(&self, stage: u32, entrants: usize) -> u32 {
        let (format, drawn): (Format, &[Round]) = (self.event.settings.format(stage), self.rounds_of(stage));
        match format.round_robin() {
            _ if stage < self.latest_stage() => drawn.len() as u32,
            Some(round_robin) if !drawn.is_empty() => {
                drawn.len() as u32 + round_robin.owed(&self.results(stage, drawn)).rounds()
            }
            _ => format.rounds_for(entrants),
        }
    }

    /// The stage that a round belongs to, or the last if the event has fewer rounds.
    pub fn stage_of(&self, round: u32) -> Stage {
        let stages: Vec<Stage> = self.stages();
        stages[stages.partition_point(|stage| stage.last_round < round).min(stages.len() - 1)]
    }

    /// How many rounds the event will have, as far as can be told.
    pub fn planned_rounds(&self) -> u32 {
        self.stage_of(u32::MAX).last_round.min(MOST_ROUNDS)
    }

    /// The stage of the latest round, even if that is a draft. Before any round, the first.
    pub fn latest_stage(&self) -> u32 {
        self.rounds.last().map_or(1, |round| round.stage)
    }

    /// The same, as the public sees it.
    pub fn current_stage(&self) -> u32 {
        self.published().last().map_or(1, |round| round.stage)
    }

    pub fn format_of(&self, round: &Round) -> Format {
        self.event.settings.format(round.stage)
    }

    /// With its draft, if it has one.
    pub fn rounds_of(&self, stage: u32) -> &[Round] {
        within_stage(&self.rounds, stage)
    }

    pub fn published_of(&self, stage: u32) -> &[Round] {
        within_stage(self.published(), stage)
    }

    /// "Round 3", or in a knockout "Semi-finals".
    pub fn round_title(&self, number: u32) -> String {
        self.knockout_round_name(number).unwrap_or_else(|| format!("Round {number}"))
    }

    /// The same within a sentence: "round 3", or "the semi-finals".
    pub fn round_phrase(&self, number: u32) -> String {
        let name: Option<String> = self.knockout_round_name(number);
        name.map_or_else(|| format!("round {number}"), |name| format!("the {}", name.to_lowercase()))
    }

    /// As its [round's](Self::round_title), but for the game for third place, which is played beside the final.
    pub fn game_title(&self, game: &Game) -> String {
        if self.is_for_third_place(game.round, game.a) {
            "Third place".to_owned()
        } else {
            self.round_title(game.round)
        }
    }

    /// Whether that is what an entrant, or a team's player, plays for in a round.
    pub fn is_for_third_place(&self, round: u32, player: EntryId) -> bool {
        // The final's round is the event's last, and has at most two games.
        let is_possible = |last: &&Round| last.number == round && last.matches.len() <= 2;
        let Some(last) = self.rounds.last().filter(is_possible) else { return false };
        let rounds: &[Round] = self.rounds_of(last.stage);
        let bracket = self.bracket(rounds).filter(|bracket| bracket.rounds.len() == rounds.len());
        let tie = bracket.and_then(|bracket| bracket.third_place);
        let entrant: Option<&Entry> = self.roster.get(player).map(|own| self.roster.entrant_of(own));
        tie.zip(entrant).is_some_and(|(tie, entrant)| tie.has(entrant.number))
    }

    fn knockout_round_name(&self, number: u32) -> Option<String> {
        self.event.settings.stages.last()?.knockout()?;
        if let Ok(round) = self.round(number) {
            self.format_of(round).knockout()?;
        }
        let stage: Stage = self.stage_of(number);
        stage.format.knockout()?;
        Some(round_name(2 << stage.last_round.checked_sub(number)?))
    }
}

pub(super) fn within_stage(rounds: &[Round], stage: u32) -> &[Round] {
    let later: &[Round] = &rounds[rounds.partition_point(|round| round.stage < stage)..];
    &later[..later.partition_point(|round| round.stage == stage)]
}

/// For what was stored before events had stages.
pub fn first_stage() -> u32 {
    1
}
