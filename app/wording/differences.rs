//! What a change made different, from what to what.

use adjutant_domain::history::{Difference, Subject, Value, WordedDifference};
use adjutant_domain::scoring::{Outcome, Scoring};
use adjutant_domain::tournament::event::Settings;
use adjutant_domain::tournament::lineup::group_name;
use adjutant_domain::tournament::outcome::describe_outcome;
use adjutant_domain::tournament::stages;
use adjutant_domain::{text, time};

use super::Naming;

/// In the terms of the event's `settings` as they are now.
pub fn difference(difference: &Difference, settings: &Settings, name: Naming<'_>) -> WordedDifference {
    WordedDifference {
        what: subject(&difference.subject, name),
        from: difference.from.as_ref().map(|from| value(from, settings, name)),
        to: difference.to.as_ref().map(|to| value(to, settings, name)),
    }
}

fn subject(subject: &Subject, name: Naming<'_>) -> String {
    match subject {
        Subject::Personal(personal) => personal.field().into(),
        Subject::Field(path) => field(path),
        Subject::Player(player) => name(*player),
        Subject::FieldOf { player, field: path } => format!("{} of {}", field(path), name(*player)),
        Subject::PlayerInRound { player, round } => format!("round {round}, {}", name(*player)),
        Subject::Game { a, b } => format!("{} v {}", name(*a), name(*b)),
        Subject::GameInRound { a, b, round } => format!("round {round}, {} v {}", name(*a), name(*b)),
        Subject::Table(table) => format!("table {table}"),
        Subject::ReportFrom(player) => format!("report from {}", name(*player)),
        Subject::Result => "result".into(),
        Subject::Points => "points set by hand".into(),
        Subject::SignUp => "sign-up".into(),
        Subject::CheckIn => "check-in".into(),
        Subject::FinishingTime => "finishing time".into(),
        Subject::Staff(email) => email.clone(),
        Subject::EmailTakenFrom => "with the email of the withdrawn entry of".into(),
        Subject::NewPlayers => "new players".into(),
        Subject::Absent => "absent".into(),
        Subject::TakenToBeHere => "taken to be here".into(),
        Subject::ToCheckInAgain => "to check in again".into(),
        Subject::Seeds => "seeds".into(),
        Subject::Group(group) => group_name(*group),
        Subject::PassedOver => "passed over, because they had left".into(),
        Subject::SettledBySeed => "level, and put in this order by the event’s random seed".into(),
        Subject::WalkoversTo => "walkovers to".into(),
        Subject::GamesRestored => "walkovers taken back from".into(),
        Subject::Latecomers => "joined the stage".into(),
        Subject::PlayBy(round) => format!("round {round}, play by"),
        Subject::NeverPlayed => "without a result".into(),
        Subject::GoesThrough => "goes through".into(),
        Subject::Team => "with".into(),
        Subject::Earlier(prose) => prose.naming(name),
    }
}

fn field(path: &str) -> String {
    // Only the API calls an event's own list rules that.
    path.trim_start_matches("overrides.").replace(['.', '_'], " ")
}

fn value(value: &Value, settings: &Settings, name: Naming<'_>) -> String {
    match value {
        Value::Text(text) => text.clone(),
        Value::Switch(true) => "yes".into(),
        Value::Switch(false) => "no".into(),
        Value::Changed => "changed".into(),
        Value::Open => "open".into(),
        Value::Closed => "closed".into(),
        Value::Players(players) => text::list(players.iter().copied().map(name)),
        Value::Seeds(players) => {
            let seeds =
                players.iter().zip(1_u32..).map(|(player, seed)| format!("{seed}. {}", name(*player)));
            seeds.collect::<Vec<String>>().join(", ")
        }
        Value::Stages(formats) => formats
            .iter()
            .zip(1..)
            .map(|(format, stage)| stages::describe(*format, stage, settings.entrants()))
            .collect::<Vec<String>>()
            .join(" "),
        Value::Date(date) => time::describe_date(*date),
        Value::Games(count) => text::count(*count, "game"),
        Value::Status(status) => status.word().into(),
        Value::HasPlace => "has a place".into(),
        Value::Bench(why) => why.label().to_lowercase(),
        Value::Spot(spot) => {
            spot.player().map_or_else(|| "nobody".into(), |player| name(player) + spot.mark())
        }
        Value::AtTable(table) => format!("table {table}"),
        Value::Pairing { a, b, pinned: false } => format!("{} v {}", name(*a), name(*b)),
        Value::Pairing { a, b, pinned: true } => format!("{} v {} (pinned)", name(*a), name(*b)),
        Value::Outcome { a, b, outcome } => result(outcome, &settings.scoring, &name(*a), &name(*b)),
        Value::Postponed => "postponed".into(),
        Value::NoResult => "no result yet".into(),
        Value::Scheme(scheme) => scheme.to_string(),
        Value::Tiebreaks(tiebreaks) => {
            tiebreaks.iter().map(|one| one.title(&settings.scoring)).collect::<Vec<String>>().join(", ")
        }
        Value::Role(role) => role.title().into(),
        Value::Prices(count) => text::count(*count, "price"),
        Value::NewPrices(count) => text::count(*count, "new price"),
        Value::Earlier(prose) => prose.naming(name),
    }
}

/// Scores that were entered are still shown after the event has stopped using any.
fn result(outcome: &Outcome, scoring: &Scoring, a: &str, b: &str) -> String {
    if scoring.score.used || (outcome.a.vp, outcome.b.vp) == (0, 0) {
        return describe_outcome(outcome, scoring, a, b);
    }
    let mut as_entered: Scoring = scoring.clone();
    as_entered.score.used = true;
    describe_outcome(outcome, &as_entered, a, b)
}

#[cfg(test)]
mod tests {
    use adjutant_domain::scoring::{Score, Winner};

    use super::*;

    #[test]
    fn a_result_keeps_its_scores_after_the_event_has_stopped_using_any() {
        let mut scoring = Scoring::default();
        scoring.score.used = false;
        let scored = Outcome::new(Score::bare(7), Score::bare(2), None).unwrap();
        let declared = Outcome::new(Score::bare(0), Score::bare(0), Some(Winner::B)).unwrap();
        assert_eq!(result(&scored, &scoring, "Ada", "Bo"), "7–2");
        assert_eq!(result(&declared, &scoring, "Ada", "Bo"), "Won by Bo");
        assert_eq!(result(&declared, &Scoring::default(), "Ada", "Bo"), "0–0, won by Bo");
    }
}
