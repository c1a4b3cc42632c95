//! The line that sums up each change in the history.

use adjutant_domain::history::{
    Deed, EventDeed, GameDeed, Imports, ListDeed, MatchDeed, PlayerDeed, RoundDeed,
};
use adjutant_domain::text;
use adjutant_domain::tournament::hall::ClockMove;

use super::Naming;

pub(super) fn summary(deed: &Deed, name: Naming<'_>) -> String {
    match deed {
        Deed::Event(did) => to_event(*did),
        Deed::Player { player, did } => to_player(*did, &name(*player)),
        Deed::AddedPlayers(players) => format!("Added {}", text::list(players.iter().copied().map(name))),
        Deed::Round { number, did } => to_round(*did, *number),
        Deed::Game { a, b, round, table, did } => {
            to_game(*did, &format!("{} v {}", name(*a), name(*b)), *round, *table)
        }
        Deed::Match { a, b, round, did } => {
            to_match(*did, &format!("{} v {} (round {round})", name(*a), name(*b)))
        }
        Deed::List { player, army, did } if army.is_empty() => {
            to_list(*did, &format!("the list of {}", name(*player)))
        }
        Deed::List { player, army, did } => to_list(*did, &format!("the {army} list of {}", name(*player))),
        Deed::Arranged(arrangement) => format!("Arranged that {}", arrangement.describe(name)),
        Deed::Cancelled(arrangement) => {
            format!("Cancelled the arrangement that {}", arrangement.describe(name))
        }
        Deed::Earlier(prose) => prose.naming(name),
    }
}

fn to_event(did: EventDeed) -> String {
    match did {
        EventDeed::Created => "Created the event".into(),
        EventDeed::ChangedSettings => "Changed the settings".into(),
        EventDeed::Closed => "Closed the event".into(),
        EventDeed::Reopened => "Reopened the event".into(),
        EventDeed::Restored => "Restored the event from an archive".into(),
        EventDeed::Replaced => "Replaced the event with an archive".into(),
        EventDeed::DownloadedWhilePlaying => {
            "Downloaded the archive, with its seed, lists and sealed choices, while playing".into()
        }
        EventDeed::Imported { what: Imports::Players, added, updated } => {
            format!("Imported players: {added} added, {updated} updated")
        }
        EventDeed::Imported { what: Imports::Results, added, updated } => {
            format!("Imported results: {added} added, {updated} updated")
        }
        EventDeed::RemovedPlayer => "Removed a player".into(),
        EventDeed::RemovedTeam => "Removed a team or pair".into(),
        EventDeed::ClosedCheckIn => "Closed check-in".into(),
        EventDeed::ChangedTable(number) => format!("Changed table {number}"),
        EventDeed::RolledMaps(count) => format!("Generated maps for {}", text::count(count, "table")),
        EventDeed::RemovedMaps => "Removed all the tables’ maps".into(),
        EventDeed::RolledMap(table) => format!("Generated a map for table {table}"),
        EventDeed::EditedMap(table) => format!("Changed the map of table {table}"),
        EventDeed::KeptMap(table) => format!("Kept the map of table {table}"),
        EventDeed::FreedMap(table) => format!("Stopped keeping the map of table {table}"),
        EventDeed::RemovedMap(table) => format!("Removed the map of table {table}"),
        EventDeed::EnteredSoftScores => "Entered painting and sportsmanship scores".into(),
        EventDeed::MovedClock(ClockMove::Start { minutes }) => {
            format!("Started the clock at {minutes} minutes")
        }
        EventDeed::MovedClock(ClockMove::Pause) => "Paused the clock".into(),
        EventDeed::MovedClock(ClockMove::Resume) => "Restarted the clock".into(),
        EventDeed::MovedClock(ClockMove::Extend { minutes }) => {
            format!("Changed the clock by {minutes:+} minutes")
        }
        EventDeed::MovedClock(ClockMove::Stop) => "Stopped the clock".into(),
        EventDeed::Announced => "Made an announcement".into(),
        EventDeed::TookDownAnnouncement => "Took down an announcement".into(),
        EventDeed::PrintedLinks => "Printed links".into(),
        EventDeed::ChangedStaff => "Changed the staff".into(),
        EventDeed::SaidWhichPlayer => "Said which player they are".into(),
        EventDeed::ChangedListSettings => "Changed the list settings".into(),
        EventDeed::RevealedLists => "Revealed the lists".into(),
        EventDeed::ChangedFactions => "Changed the factions and sides".into(),
        EventDeed::ApprovedCleanLists(count) => {
            format!("Approved {} at once", text::count(count, "clean list"))
        }
        EventDeed::SetPlayByDates => "Changed the league’s dates".into(),
        EventDeed::EditedPlayers => "Edited several players at once".into(),
        EventDeed::SentMessage(count) => format!("Wrote to {}", text::count(count, "player")),
        EventDeed::RemovedMessage => "Removed a message".into(),
        EventDeed::ChangedLogo => "Changed the logo".into(),
        EventDeed::ChangedPlayersPack => "Changed the players’ pack".into(),
        EventDeed::HidLists => "Made the lists secret".into(),
    }
}

fn to_player(did: PlayerDeed, player: &str) -> String {
    match did {
        PlayerDeed::SignedUp => "Signed up".into(),
        PlayerDeed::SignedUpAgain => "Signed up again".into(),
        PlayerDeed::CheckedIn => "Checked in".into(),
        PlayerDeed::AddedArmy => "Added an army".into(),
        PlayerDeed::LeftAfterPlaying => "Dropped".into(),
        PlayerDeed::Withdrew => "Withdrew".into(),
        PlayerDeed::WithdrewTeam => format!("Withdrew {player}"),
        PlayerDeed::Joined => "Joined a team or pair".into(),
        PlayerDeed::Answered => "Changed their answers".into(),
        PlayerDeed::ChangedContact => "Changed how opponents can reach them".into(),
        PlayerDeed::Added => format!("Added {player}"),
        PlayerDeed::Edited => format!("Edited {player}"),
        PlayerDeed::Dropped => format!("Dropped {player}"),
        PlayerDeed::Reinstated => format!("Reinstated {player}"),
        PlayerDeed::Erased => format!("Removed the personal details of {player}"),
        PlayerDeed::ReplacedLink => format!("Replaced the private link of {player}"),
        PlayerDeed::GavePoints(points) => format!("Gave {player} {points:+} points"),
        PlayerDeed::TookBackPoints(points) => format!("Took back {points:+} points from {player}"),
        PlayerDeed::GaveAward => format!("Gave an award to {player}"),
        PlayerDeed::TookAward => format!("Took an award from {player}"),
    }
}

fn to_round(did: RoundDeed, round: u32) -> String {
    match did {
        RoundDeed::Planned => format!("Planned round {round}"),
        RoundDeed::Drew => format!("Drew round {round}"),
        RoundDeed::DrewAgain => format!("Drew round {round} again"),
        RoundDeed::MadeByHand => format!("Made round {round} by hand"),
        RoundDeed::EditedDraft => format!("Edited the draft of round {round}"),
        RoundDeed::Published => format!("Published round {round}"),
        RoundDeed::PublishedLeague => format!("Published the league, from round {round} on"),
        RoundDeed::UnpublishedLeague => format!("Unpublished the league, from round {round} on"),
        RoundDeed::DeletedLeague => format!("Deleted the league, from round {round} on"),
        RoundDeed::Repaired => format!("Repaired round {round}"),
        RoundDeed::Unpublished => format!("Unpublished round {round}"),
        RoundDeed::Deleted => format!("Deleted round {round}"),
        RoundDeed::PublishedMission => format!("Published the mission ahead of round {round}"),
        RoundDeed::WithdrewMission => format!("Made the mission of round {round} secret again"),
        RoundDeed::AddedPicture => format!("Added a picture to round {round}"),
        RoundDeed::LabelledPicture => format!("Changed a picture of round {round}"),
        RoundDeed::RemovedPicture => format!("Removed a picture from round {round}"),
    }
}

fn to_game(did: GameDeed, opponents: &str, round: u32, table: Option<u32>) -> String {
    let game: String = match table {
        Some(table) => format!("{opponents} (round {round}, table {table})"),
        None => format!("{opponents} (round {round})"),
    };
    match did {
        GameDeed::AnsweredStep => format!("Answered a step in setting up {game}"),
        GameDeed::Sealed => format!("Sealed a reinforcement for {game}"),
        GameDeed::TookBackStep => format!("Took back a step in setting up {game}"),
        GameDeed::Reported => format!("Reported {game}"),
        GameDeed::Entered => format!("Entered the result of {game}"),
        GameDeed::SetPoints => format!("Set the points of {game}"),
        GameDeed::Corrected => format!("Corrected the result of {game}"),
        GameDeed::Accepted => format!("Accepted a report of {game}"),
        GameDeed::Cleared => format!("Cleared the result of {game}"),
        GameDeed::Postponed => format!("Postponed {game}"),
        GameDeed::Resumed => format!("Resumed {game}"),
    }
}

fn to_match(did: MatchDeed, teams: &str) -> String {
    match did {
        MatchDeed::Chose => format!("Made a choice in the exchange of {teams}"),
        MatchDeed::Proposed => format!("Proposed the games of {teams}"),
        MatchDeed::Agreed => format!("Agreed to the games of {teams}"),
        MatchDeed::Entered => format!("Entered the games of {teams}"),
        MatchDeed::TookBack => format!("Took back a step in {teams}"),
        MatchDeed::Fielded => format!("Changed who plays in {teams}"),
        MatchDeed::MarkedMissing => format!("Marked a player as missing in {teams}"),
        MatchDeed::NamedWinner => format!("Named the winner of {teams}"),
    }
}

fn to_list(did: ListDeed, list: &str) -> String {
    match did {
        ListDeed::Edited => format!("Edited {list}"),
        ListDeed::DiscardedDraft => format!("Discarded a draft of {list}"),
        ListDeed::Submitted(version) => format!("Submitted version {version} of {list}"),
        ListDeed::SubmittedAndApproved(version) => {
            format!("Submitted version {version} of {list}, which approved itself")
        }
        ListDeed::Approved(version) => format!("Approved version {version} of {list}"),
        ListDeed::SentBack(version) => format!("Sent back version {version} of {list}"),
        ListDeed::Reopened => format!("Reopened {list}"),
        ListDeed::Closed => format!("Closed {list}"),
    }
}
