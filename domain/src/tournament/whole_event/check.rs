//! What holds for every event, however it came about. A restore must pass it, and so must whatever a command makes.
//!
//! A fault names its place as a path in the event's archive, such as `rounds[2].games[0].table`.

use std::collections::{HashMap, HashSet};

use chrono::{DateTime, Datelike, Timelike, Utc};

use super::{Digest, MOST_LINKS_EACH, WholeEvent, check_lists, check_rounds};
use crate::formats::MOST_ROUNDS;
use crate::history::Logged;
use crate::ids::EntryId;
use crate::lists::{Overrides, Rules};
use crate::refusal::{Refusal, Result, Within, check_count, require};
use crate::rulesets::Pack;
use crate::tournament::arrangement::{Arrangement, MOST_ARRANGEMENTS};
use crate::tournament::entry::{Entry, MOST_PLAYERS};
use crate::tournament::hall::{Hall, LONGEST_ANNOUNCEMENT, MOST_ANNOUNCEMENTS};
use crate::tournament::membership::EntryKind;
use crate::tournament::messages::MOST_MESSAGES;
use crate::tournament::mission::{MOST_PICTURES_IN_ALL, Picture};
use crate::tournament::prizes::{MOST_ADJUSTMENTS_EACH, MOST_AWARDS};
use crate::tournament::roster::{Roster, Uniques};
use crate::tournament::scenario::Plan;
use crate::tournament::{Tournament, questions, slug};
use crate::{text, time};

/// Removed players leave gaps, so entry numbers can pass the number of players.
const LAST_ENTRY: u32 = 1_000_000;
/// Beyond any real event, and far from overflowing.
const LAST_REVISION: i64 = 1 << 40;

impl WholeEvent {
    /// Checks everything, and cleans its text as the commands do. `listed` are the players in the archive's order.
    pub fn check(&mut self, listed: &[EntryId]) -> Result<()> {
        check_event(&mut self.tournament)?;
        self.check_players(listed)?;
        self.tournament.roster.name_pairs();
        self.tournament.check_teams().within("players")?;
        check_rounds::check(&self.tournament, &self.set_ups)?;
        self.tournament.check_maps()?;
        check_arrangements(&self.tournament)?;
        check_prizes(&mut self.tournament)?;
        check_messages(&mut self.tournament)?;
        check_count("pictures", self.tournament.picture_files().len(), MOST_PICTURES_IN_ALL)?;
        check_history(&self.history)
    }

    fn check_players(&mut self, listed: &[EntryId]) -> Result<()> {
        check_count("players", self.tournament.roster.players().count(), MOST_PLAYERS)?;
        check_count("players", self.tournament.roster.entrants().count(), MOST_PLAYERS)?;
        // With none of the event's own period or prices, which may have changed after a list was written.
        let rules: Result<Rules> =
            Rules::new(&self.tournament.pack, None, &Overrides::default()).map_err(Refusal::from);
        let rules: Rules = rules.within("pack")?;
        let (mut taken, mut links): (Uniques, HashSet<Digest>) = Default::default();
        for (index, id) in listed.iter().enumerate() {
            let player: Entry = self
                .checked_player(*id, &rules, &mut taken, &mut links)
                .within(format_args!("players[{index}]"))?;
            self.tournament.roster.put(player);
        }
        Ok(())
    }

    fn checked_player(
        &self,
        id: EntryId,
        rules: &Rules,
        taken: &mut Uniques,
        links: &mut HashSet<Digest>,
    ) -> Result<Entry> {
        let mut player: Entry = self.tournament.roster.find(id)?.clone();
        text::check_range("entry", player.number.0, 1..=LAST_ENTRY)?;
        text::check_range("queue_number", player.queue_number.unwrap_or(1), 1..=LAST_ENTRY)?;
        require(
            player.is_team() || !player.details.armies.is_empty(),
            "armies",
            "A player has an army, even if nothing is known of it.",
        )?;
        player.details = player.details.checked_for(&player.kind, &self.tournament.pack)?;
        player.details.answers =
            questions::cleaned(&player.details.answers, &self.tournament.event.settings.questions)?;
        if let EntryKind::Pair { title } = &mut player.kind {
            *title = text::line("title", title.as_deref(), text::LONGEST_NAME)?;
        }
        // An event that an earlier release has stored can have two spares, so only the address must be their own.
        taken.take_email(&player.details)?;
        for (index, (army, _)) in player.armies().enumerate() {
            if let Some(list) = self.lists.get(&army) {
                check_lists::check(&list.approval, rules).within(format_args!("armies[{index}].list"))?;
            }
        }
        if let Some(own) = self.links.get(&id) {
            check_count("link_hashes", own.len(), MOST_LINKS_EACH)?;
            require(!player.is_team() || own.is_empty(), "link_hashes", "Nobody signs in as a team.")?;
            require(own.iter().all(|link| links.insert(*link)), "link_hashes", "A link is there twice.")?;
        }
        Ok(player)
    }
}

impl Plan {
    /// For a plan from an archive, with the number of its round.
    pub fn checked(self, round: u32, pack: &Pack) -> Result<Self> {
        check_round_number(round)?;
        let is_whole_minute: bool =
            self.finishes_at.is_none_or(|time| (time.second(), time.nanosecond()) == (0, 0));
        require(is_whole_minute, "finishes_at", "A round finishes on a whole minute.")?;
        self.play_by.map(|date| time::check_date("play_by", date)).transpose()?;
        let pictures: Vec<Picture> = self.checked_pictures()?;
        Ok(Self { scenario: self.scenario.checked(pack).within("plan")?, pictures, ..self })
    }
}

fn check_event(Tournament { event, pack, .. }: &mut Tournament) -> Result<()> {
    slug::check_slug(&event.slug)?;
    let is_for_pack: bool = event.settings.ruleset == pack.id();
    require(is_for_pack, "settings.ruleset", format_args!("The archive’s pack is {}.", pack.id()))?;
    event.settings = event.settings.clone().checked(pack).within("settings")?;
    check_hall(&mut event.hall).within("hall")
}

fn check_hall(hall: &mut Hall) -> Result<()> {
    if let Some(clock) = hall.clock {
        check_round_number(clock.round).within("clock")?;
        check_time("clock.ends_at", clock.ends_at)?;
        check_time("clock.paused_at", clock.paused_at.unwrap_or(clock.ends_at))?;
    }
    check_count("announcements", hall.announcements.len(), MOST_ANNOUNCEMENTS)?;
    for (index, announcement) in hall.announcements.iter_mut().enumerate() {
        let cleaned: Result<String> = text::required_line("text", &announcement.text, LONGEST_ANNOUNCEMENT);
        announcement.text = cleaned.within(format_args!("announcements[{index}]"))?;
    }
    Ok(())
}

fn check_arrangements(tournament: &Tournament) -> Result<()> {
    check_count("arrangements", tournament.arrangements.len(), MOST_ARRANGEMENTS)?;
    let mut earlier: Vec<Arrangement> = Vec::new();
    for (index, (_, arrangement)) in tournament.arrangements.iter().enumerate() {
        check_arrangement(arrangement, &tournament.roster, &earlier)
            .within(format_args!("arrangements[{index}]"))?;
        earlier.push(*arrangement);
    }
    Ok(())
}

fn check_arrangement(arrangement: &Arrangement, roster: &Roster, earlier: &[Arrangement]) -> Result<()> {
    match *arrangement {
        Arrangement::Bye { player, .. } | Arrangement::SitOut { player, .. } => {
            entered(roster, "player", player)?;
        }
        Arrangement::Game { a, b, .. } | Arrangement::Apart { a, b } => {
            entered(roster, "a", a)?;
            entered(roster, "b", b)?;
        }
    }
    arrangement.check(roster, earlier)
}

fn check_prizes(Tournament { roster, adjustments, own_awards, .. }: &mut Tournament) -> Result<()> {
    let mut counts: HashMap<EntryId, usize> = HashMap::new();
    for (index, (_, adjustment)) in adjustments.iter_mut().enumerate() {
        let place: String = format!("adjustments[{index}]");
        entered(roster, "player", adjustment.player).within(&place)?;
        let count: &mut usize = counts.entry(adjustment.player).or_default();
        *count += 1;
        let limit = format_args!("A player can have {MOST_ADJUSTMENTS_EACH} adjustments.");
        require(*count <= MOST_ADJUSTMENTS_EACH, "player", limit).within(&place)?;
        *adjustment = adjustment.clone().checked().within(&place)?;
    }
    check_count("awards", own_awards.len(), MOST_AWARDS)?;
    for (index, (_, award)) in own_awards.iter_mut().enumerate() {
        let place: String = format!("awards[{index}]");
        entered(roster, "player", award.player).within(&place)?;
        *award = award.clone().checked().within(&place)?;
    }
    Ok(())
}

fn check_messages(Tournament { event, roster, messages, .. }: &mut Tournament) -> Result<()> {
    check_count("messages", messages.len(), MOST_MESSAGES)?;
    let mut last: i64 = 0;
    for (index, message) in messages.iter_mut().enumerate() {
        let place: String = format!("messages[{index}]");
        text::check_range("id", message.id, last + 1..=event.revision.min(LAST_REVISION)).within(&place)?;
        check_time("sent_at", message.sent_at).within(&place)?;
        for player in &message.content.players {
            entered(roster, "content.players", *player).within(&place)?;
        }
        message.content = message.content.clone().checked().within("content").within(&place)?;
        last = message.id;
    }
    Ok(())
}

fn check_history(history: &[Logged]) -> Result<()> {
    let mut last: i64 = 0;
    for (index, logged) in history.iter().enumerate() {
        text::check_range("revision", logged.revision, last + 1..=LAST_REVISION)
            .within(format_args!("history[{index}]"))?;
        check_time("at", logged.made_at).within(format_args!("history[{index}]"))?;
        last = logged.revision;
    }
    Ok(())
}

/// In an archive, a player's id is their entry number.
pub(super) fn entered<'a>(roster: &'a Roster, field: &str, id: EntryId) -> Result<&'a Entry> {
    roster.get(id).ok_or_else(|| Refusal::invalid(format!("No player has the entry number {id}.")).at(field))
}

/// Not by the event's own number of rounds, which can fall after something is planned for the last.
fn check_round_number(round: u32) -> Result<()> {
    text::check_range("round", round, 1..=MOST_ROUNDS)
}

pub(super) fn check_time(field: &str, time: DateTime<Utc>) -> Result<()> {
    require((1900..=9999).contains(&time.year()), field, "The year must be from 1900 to 9999.")
}
