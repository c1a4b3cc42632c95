//! What it means to forget a player, in an event or in an archive of one.

mod traces;

use std::collections::HashSet;

use traces::Traces;

use super::Tournament;
use super::entry::{Entry, EntryStatus};
use super::membership::EntryKind;
use super::messages::{Message, Recipients};
use super::questions::QuestionKind;
use super::scenario::SetUps;
use crate::history::Logged;
use crate::ids::EntryId;
use crate::text;

const REMOVED_REASON: &str = "Reason removed";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forgetting {
    Erased,
    /// Entered by mistake. Their names are not looked for in other text: they may be anything, such as "Bye".
    Removed,
}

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
        let staying: Vec<String> = others.map(|other| other.name().to_owned()).collect();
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
