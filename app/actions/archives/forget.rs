//! What it means to forget a player, in an event or in an archive of one.

use std::collections::HashSet;

use adjutant_domain::EntryNumber;
use adjutant_domain::rulesets::Pack;

use crate::actions::players::PERSONAL_FIELDS;
use crate::files::archive::digest_from_hex;
use crate::files::archive::format::{self, Archive};
use crate::model::history::{Difference, mention};
use crate::model::ids::PlayerId;
use crate::model::player::PlayerStatus;
use crate::model::whole_event::Digest;

pub const REMOVED_REASON: &str = "Reason removed";
/// As long as the shortest word that is hidden, so that no text grows past its limit.
const HIDDEN: &str = "[…]";
const SHORTEST_HIDDEN: usize = 3;

/// Players to forget, by the digests of their links.
pub enum Leavers {
    Erased(HashSet<Digest>),
    /// Entered by mistake. Their names are not looked for in other text: they may be anything, such as "Bye".
    Removed(HashSet<Digest>),
}

/// Every name and email address that one player has had in an event.
pub struct Traces {
    mention: String,
    words: Vec<String>,
}

pub fn anonymous_name(entry: EntryNumber) -> String {
    format!("Player {}", entry.0)
}

/// One who has not played gives up their place, or their turn for one.
pub fn status_once_erased(status: PlayerStatus, has_played: bool) -> PlayerStatus {
    match status {
        PlayerStatus::Active | PlayerStatus::Waiting if !has_played => PlayerStatus::Withdrawn,
        _ => status,
    }
}

impl Leavers {
    pub fn links(&self) -> &HashSet<Digest> {
        let (Self::Erased(links) | Self::Removed(links)) = self;
        links
    }

    fn have(&self, link: &str) -> bool {
        digest_from_hex(link).is_some_and(|digest| self.links().contains(&digest))
    }
}

impl Traces {
    /// With no words to hide yet. `player` is how the history mentions them.
    pub fn of(player: PlayerId) -> Self {
        Self { mention: mention(player), words: Vec::new() }
    }

    pub fn add<'a>(&mut self, words: impl IntoIterator<Item = &'a String>) {
        let can_be_told = |word: &&String| {
            let letters = word.chars().count();
            word.chars().any(char::is_alphabetic) && (letters >= SHORTEST_HIDDEN || !word.is_ascii())
        };
        self.words.extend(words.into_iter().filter(can_be_told).map(|word| word.to_ascii_lowercase()));
        // An address may have the name in it.
        self.words.sort_by_key(|word| std::cmp::Reverse(word.len()));
    }

    /// Adds the names and addresses in one entry of the history, if they are this player's.
    pub fn add_earlier(&mut self, actor: &str, summary: &str, differences: &[Difference]) {
        if self.is_about_them(actor, summary) {
            for difference in differences.iter().filter(|one| ["name", "email"].contains(&one.what.as_str()))
            {
                self.add(difference.from.iter().chain(&difference.to));
            }
        }
    }

    /// Leaves in place the name of someone who stays, and any part of it.
    pub fn spare(&mut self, name: &str) {
        let name = name.to_ascii_lowercase();
        self.words.retain(|word| places(&name, word).is_empty());
    }

    /// Returns whether the text has changed.
    pub fn hide_in(&self, text: &mut String) -> bool {
        let mut has_changed = false;
        for word in &self.words {
            let hidden = if word.chars().count() < SHORTEST_HIDDEN { "…" } else { HIDDEN };
            for start in places(&text.to_ascii_lowercase(), word).into_iter().rev() {
                text.replace_range(start..start + word.len(), hidden);
                has_changed = true;
            }
        }
        has_changed
    }

    /// Returns whether any of them has changed.
    pub fn hide_in_all<'a>(&self, texts: impl IntoIterator<Item = &'a mut String>) -> bool {
        texts.into_iter().fold(false, |has_changed, text| self.hide_in(text) | has_changed)
    }

    /// In a game that takes any text as an army, it may be named after its player.
    pub fn hide_in_army(&self, nation: &mut Option<String>, pack: &Pack) {
        if let Some(nation) = nation.as_mut().filter(|_| pack.resolve_nation(HIDDEN).is_ok()) {
            self.hide_in(nation);
        }
    }

    /// Returns whether the entry has changed.
    pub fn hide_in_history(
        &self,
        actor: &str,
        summary: &mut String,
        differences: &mut Vec<Difference>,
    ) -> bool {
        let (count, mut has_changed) = (differences.len(), false);
        if self.is_about_them(actor, summary) {
            differences.retain(|one| !PERSONAL_FIELDS.contains(&one.what.as_str()) && one.what != "reason");
            has_changed = self.hide_in(summary);
        }
        has_changed |=
            self.hide_in_all(differences.iter_mut().flat_map(|one| one.from.iter_mut().chain(&mut one.to)));
        has_changed || differences.len() != count
    }

    fn is_about_them(&self, actor: &str, summary: &str) -> bool {
        actor == self.mention || summary.contains(&self.mention)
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

/// Does to an archive what erasing does to an event. Returns the entry numbers of those whom it forgot.
pub(super) fn in_archive(archive: &mut Archive, leavers: &Leavers) -> Vec<EntryNumber> {
    let is_leaving = |player: &format::Player| player.link_hashes.iter().any(|link| leavers.have(link));
    let (mut leaving, mut staying): (Vec<usize>, Vec<String>) = (Vec::new(), Vec::new());
    for (index, player) in archive.players.iter().enumerate() {
        if is_leaving(player) { leaving.push(index) } else { staying.push(player.name.clone()) }
    }
    let pack = if leaving.is_empty() { None } else { Pack::parse(&archive.pack).ok() };
    let mut forgotten: Vec<EntryNumber> = Vec::new();
    for index in leaving {
        let player = &mut archive.players[index];
        let mut traces = Traces::of(PlayerId(player.entry.0.into()));
        let links = std::mem::take(&mut player.link_hashes);
        if let Leavers::Erased(_) = leavers {
            player.erased_links.extend(links.into_iter().filter(|link| leavers.have(link)));
            traces.add(player.email.iter().chain([&player.name]));
            for change in &archive.history {
                traces.add_earlier(&change.actor, &change.summary, &change.changes);
            }
            staying.iter().for_each(|name| traces.spare(name));
        }
        (player.name, player.club, player.email) = (anonymous_name(player.entry), None, None);
        player.status = status_once_erased(player.status, has_played(&archive.rounds, player.entry));
        for army in &mut player.armies {
            (army.list, army.attachments) = (None, Vec::new());
            if let Some(pack) = &pack {
                traces.hide_in_army(&mut army.nation, pack);
            }
        }
        let entry = player.entry;
        hide_in_the_rest(archive, entry, &traces);
        forgotten.push(entry);
    }
    forgotten
}

fn hide_in_the_rest(archive: &mut Archive, player: EntryNumber, traces: &Traces) {
    for adjustment in &mut archive.adjustments {
        if adjustment.player == player {
            adjustment.reason = REMOVED_REASON.to_owned();
        } else {
            traces.hide_in(&mut adjustment.reason);
        }
    }
    traces.hide_in_all(archive.awards.iter_mut().map(|award| &mut award.title));
    traces.hide_in_all(&mut archive.hall.announcements);
    traces.hide_in_all(
        archive.tables.iter_mut().flat_map(|table| table.name.iter_mut().chain(&mut table.terrain)),
    );
    for format::Plan { round: number, plan, .. } in &mut archive.plans {
        if traces.hide_in_all([&mut plan.title, &mut plan.text]) {
            let games = archive
                .rounds
                .iter_mut()
                .filter(|round| round.number == *number)
                .flat_map(|round| &mut round.games);
            games.filter_map(|game| game.set_up.as_mut()).for_each(|set_up| set_up.steps.reword(plan));
        }
    }
    for change in &mut archive.history {
        traces.hide_in_history(&change.actor, &mut change.summary, &mut change.changes);
    }
}

fn has_played(rounds: &[format::Round], player: EntryNumber) -> bool {
    rounds.iter().filter(|round| round.published).any(|round| {
        round.games.iter().any(|game| game.a.player == player || game.b.player == player)
            || round.bench.iter().any(|place| place.player == player)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_names_are_hidden_and_not_those_of_people_who_stay() {
        let mut traces = Traces::of(PlayerId(1));
        traces.add(&["Ada", "ada@example.org", "山田", "A", "Bo Ling", "123"].map(str::to_owned));
        traces.spare("Bo Ling Two");
        let mut text = "ADA (ada@example.org) of Canada, Adaś, 山田さん, A Bo Ling 123".to_owned();
        assert!(traces.hide_in(&mut text));
        assert_eq!(text, "[…] ([…]) of Canada, Adaś, …さん, A Bo Ling 123");
    }
}
