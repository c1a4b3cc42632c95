//! What it means to forget a player, in an event or in an archive of one.

use std::collections::HashSet;

use super::Tournament;
use super::entry::{Entry, EntryStatus};
use super::membership::EntryKind;
use super::messages::{Message, Recipients};
use super::questions::QuestionKind;
use super::scenario::SetUps;
use crate::history::{Act, Deed, Logged, Personal, Subject, Value};
use crate::ids::EntryId;
use crate::text;

const REMOVED_REASON: &str = "Reason removed";
/// As long as the shortest word that is hidden, so that no text grows past its limit.
const HIDDEN: &str = "[…]";
const SHORTEST_HIDDEN: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forgetting {
    Erased,
    /// Entered by mistake. Their names are not looked for in other text: they may be anything, such as "Bye".
    Removed,
}

/// Every name and email address that one player has had in an event, in lower case and longest first.
#[derive(Default)]
struct Traces(Vec<String>);

impl Tournament {
    /// Takes players' personal details out of everything but their army lists, which the caller must delete.
    pub fn forget(
        &mut self,
        leaving: &[EntryId],
        how: Forgetting,
        set_ups: &mut SetUps,
        history: &mut [Logged],
    ) {
        if leaving.is_empty() {
            return;
        }
        let is_leaving: HashSet<&EntryId> = leaving.iter().collect();
        let others = self.roster.players().filter(|other| !is_leaving.contains(&other.id));
        let staying: Vec<String> = others.map(|other| other.name().to_ascii_lowercase()).collect();
        let named: Vec<Vec<EntryId>> = history.iter().map(|logged| logged.act.players()).collect();
        for id in leaving {
            let Some(player) = self.roster.get(*id).cloned() else { continue };
            let traces: Traces = match how {
                Forgetting::Erased => {
                    let own = history.iter().zip(&named).filter(|(_, named)| named.contains(id));
                    Traces::of(&player, own.map(|(logged, _)| &logged.act), &staying)
                }
                Forgetting::Removed => Traces::default(),
            };
            self.make_anonymous(player, &traces);
            self.hide_in_notes(*id, &traces);
            self.hide_in_team_names(&traces);
            self.hide_in_other_entries(&traces);
            self.hide_in_briefings(&traces, set_ups);
            for (logged, named) in history.iter_mut().zip(&named) {
                if named.contains(id) {
                    traces.hide_in_own(&mut logged.act);
                }
                traces.hide_in_values(&mut logged.act);
            }
        }
        self.roster.name_pairs();
    }

    /// A team may be named after its captain.
    fn hide_in_team_names(&mut self, traces: &Traces) {
        let has_trace =
            |team: &&Entry| team.is_team() && team.title().is_some_and(|title| traces.are_in(title));
        for mut team in self.roster.all().iter().filter(has_trace).cloned().collect::<Vec<Entry>>() {
            match &mut team.kind {
                EntryKind::Pair { title } => *title = None,
                _ => team.details.name = self.unused_team_name(&team),
            }
            self.roster.put(team);
        }
    }

    /// An answer or a note may say who someone is coming with.
    fn hide_in_other_entries(&mut self, traces: &Traces) {
        let has_trace = |other: &&Entry| {
            other.details.answers.values().chain(&other.details.note).any(|text| traces.are_in(text))
        };
        for mut other in self.roster.all().iter().filter(has_trace).cloned().collect::<Vec<Entry>>() {
            let questions = self.event.settings.questions.iter();
            for question in questions.filter(|question| question.kind == QuestionKind::Text) {
                traces.hide_in_all(other.details.answers.get_mut(&question.id));
            }
            traces.hide_in_all(&mut other.details.note);
            self.roster.put(other);
        }
    }

    /// No two teams may share a name, as two might if only a part of each were hidden.
    fn unused_team_name(&self, team: &Entry) -> String {
        let taken: HashSet<String> = self.roster.entrants().map(|other| text::plain(other.name())).collect();
        let first: String = format!("Team #{}", team.number.0);
        let mut names =
            [first.clone()].into_iter().chain((2..).map(|count: u32| format!("{first} ({count})")));
        names.find(|name| !taken.contains(&text::plain(name))).unwrap_or_default()
    }

    fn make_anonymous(&mut self, mut player: Entry, traces: &Traces) {
        // One who has not played gives up their place, or their turn for one.
        if (player.is_active() || player.is_waiting()) && !self.has_played(player.id) {
            player.details.status = EntryStatus::Withdrawn;
        }
        // A team that signs up takes its captain's club.
        if let Some(mut team) = self.roster.team_of(&player).cloned() {
            let shares_it = |other: &Entry| other.id != player.id && other.club() == player.club();
            if team.club() == player.club() && !self.roster.members(team.id).any(shares_it) {
                team.details.club = None;
                self.roster.put(team);
            }
        }
        player.details.name = player.anonymous_name();
        (player.details.answers, player.details.note) = Default::default();
        (player.details.club, player.details.email, player.details.contact) = (None, None, None);
        // A faction that the game does not list may be named after its player.
        let nations = player.details.armies.iter_mut().flat_map(|army| &mut army.nation);
        traces.hide_in_all(nations.filter(|nation| self.pack.nation(nation).is_none()));
        self.roster.put(player);
    }

    /// Whatever else the organiser has typed: reasons, titles, tables, announcements and messages.
    fn hide_in_notes(&mut self, player: EntryId, traces: &Traces) {
        for (_, adjustment) in &mut self.adjustments {
            if adjustment.player == player {
                adjustment.reason = REMOVED_REASON.to_owned();
            } else {
                traces.hide_in(&mut adjustment.reason);
            }
        }
        for game in self.rounds.iter_mut().flat_map(|round| round.games_mut()) {
            let is_own: bool = game.seat_of(self.roster.seated_as(player)).is_some();
            match game.reports.confirmed.as_mut().and_then(|confirmed| confirmed.set_points.as_mut()) {
                Some(set) if is_own => set.reason = REMOVED_REASON.to_owned(),
                Some(set) => traces.hide_in(&mut set.reason),
                None => {}
            }
        }
        traces.hide_in_all(self.own_awards.iter_mut().map(|(_, award)| &mut award.title));
        traces
            .hide_in_all(self.event.hall.announcements.iter_mut().map(|announcement| &mut announcement.text));
        // One that was for them alone is all about them.
        self.messages.retain(|message| {
            message.content.to == Recipients::Everyone || message.content.players != [player]
        });
        for Message { content, .. } in &mut self.messages {
            content.players.retain(|recipient| *recipient != player);
            traces.hide_in_all([&mut content.subject, &mut content.text]);
        }
        for table in self.tables.values_mut() {
            traces.hide_in_all(table.name.iter_mut().chain(&mut table.terrain));
        }
    }

    fn hide_in_briefings(&mut self, traces: &Traces, set_ups: &mut SetUps) {
        for (number, plan) in &mut self.plans {
            traces.hide_in_all(plan.pictures.iter_mut().map(|picture| &mut picture.label.caption));
            let before = plan.scenario.clone();
            traces.hide_in_all([&mut plan.scenario.title, &mut plan.scenario.text]);
            if plan.scenario == before {
                continue;
            }
            for game in
                self.rounds.iter().filter(|round| round.number == *number).flat_map(|round| round.games())
            {
                if let Some(set_up) = set_ups.get_mut(&game.id) {
                    set_up.steps.reword(&plan.scenario);
                }
            }
        }
    }
}

impl Traces {
    /// `own` is their part of the history. The names of those who are `staying`, in lower case, are left in place,
    /// and so is any part of one.
    fn of<'a>(player: &Entry, own: impl Iterator<Item = &'a Act>, staying: &[String]) -> Self {
        let mut traces: Self = Self::default();
        traces.add(player.name());
        traces.add(player.details.email.as_deref().unwrap_or_default());
        traces.add(player.details.contact.as_deref().unwrap_or_default());
        for act in own {
            traces.add_earlier(act);
        }
        for name in staying {
            traces.spare(name);
        }
        traces
    }

    fn add(&mut self, word: &str) {
        let is_long_enough: bool = word.chars().count() >= SHORTEST_HIDDEN || !word.is_ascii();
        if is_long_enough && word.chars().any(char::is_alphabetic) {
            self.0.push(word.to_ascii_lowercase());
            // An address may have the name in it.
            self.0.sort_by_key(|word| std::cmp::Reverse(word.len()));
        }
    }

    fn add_earlier(&mut self, act: &Act) {
        for difference in &act.record.differences {
            if !matches!(difference.subject, Subject::Personal(Personal::Name | Personal::Email)) {
                continue;
            }
            for value in difference.from.iter().chain(&difference.to) {
                if let Value::Text(word) = value {
                    self.add(word);
                }
            }
        }
    }

    fn spare(&mut self, name: &str) {
        self.0.retain(|word| places(name, word).is_empty());
    }

    fn are_in(&self, text: &str) -> bool {
        self.0.iter().any(|word| !places(&text.to_ascii_lowercase(), word).is_empty())
    }

    fn hide_in(&self, text: &mut String) {
        for word in &self.0 {
            let hidden: &str = if word.chars().count() < SHORTEST_HIDDEN { "…" } else { HIDDEN };
            for start in places(&text.to_ascii_lowercase(), word).into_iter().rev() {
                text.replace_range(start..start + word.len(), hidden);
            }
        }
    }

    fn hide_in_all<'a>(&self, texts: impl IntoIterator<Item = &'a mut String>) {
        for text in texts {
            self.hide_in(text);
        }
    }

    fn hide_in_own(&self, act: &mut Act) {
        act.record.differences.retain(|difference| !matches!(difference.subject, Subject::Personal(_)));
        match &mut act.record.deed {
            Deed::List { army, .. } => self.hide_in(army),
            Deed::Earlier(prose) => self.hide_in_all(prose.words_mut()),
            _ => {}
        }
    }

    fn hide_in_values(&self, act: &mut Act) {
        for difference in &mut act.record.differences {
            for value in difference.from.iter_mut().chain(&mut difference.to) {
                match value {
                    Value::Text(text) => self.hide_in(text),
                    Value::Earlier(prose) => self.hide_in_all(prose.words_mut()),
                    _ => {}
                }
            }
        }
    }
}

/// Where `word` is in `text`, other than inside a longer word. Scripts with no capitals have no spaces either.
fn places(text: &str, word: &str) -> Vec<usize> {
    let continues = |letter: char| letter.is_lowercase() || letter.is_uppercase() || letter.is_ascii_digit();
    let mut found: Vec<usize> = Vec::new();
    for (start, _) in text.match_indices(word) {
        let (before, after) = (text.split_at(start).0, text.split_at(start + word.len()).1);
        if !before.ends_with(continues) && !after.starts_with(continues) {
            found.push(start);
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_names_are_hidden_and_not_those_of_people_who_stay() {
        let mut traces = Traces::default();
        for word in ["Ada", "ada@example.org", "山田", "A", "Bo Ling", "123"] {
            traces.add(word);
        }
        traces.spare("bo ling two");
        let mut text = "ADA (ada@example.org) of Canada, Adaś, 山田さん, A Bo Ling 123".to_owned();
        traces.hide_in(&mut text);
        assert_eq!(text, "[…] ([…]) of Canada, Adaś, …さん, A Bo Ling 123");
    }
}
