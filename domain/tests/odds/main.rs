#![allow(clippy::unwrap_used, clippy::panic, reason = "test helpers fail by panicking")]

mod assumptions;
mod horizon;
mod input;
mod lists;
mod packs;
mod quick_play;
mod rolls;

use adjutant_domain::games::Calculator;
use adjutant_domain::odds::{Answers, Calculation, Case, Kind, KnownAtTable, Question, Worksheet};
use adjutant_domain::rulesets::{Pack, built_in};

const QUICK_PLAY: &str = "modern-quick-play";
const HORIZON: &str = "command-horizon";

fn pack(id: &str) -> &'static Pack {
    built_in().iter().find(|pack| pack.id() == id).unwrap()
}

fn calculator(game: &str) -> &'static dyn Calculator {
    pack(game).calculator().unwrap()
}

/// Fills a calculation in as a page does. `words` is such as `shoot weapon=law range=4 in_cover`.
fn fill_in(game: &str, words: &str, table: &KnownAtTable) -> (Answers, Worksheet) {
    let mut words = words.split_whitespace();
    let calculation = Calculation::find(calculator(game), words.next()).unwrap();
    let pairs = words.map(|word| word.split_once('=').unwrap_or((word, "true")));
    let answers: Answers = pairs.map(|(name, answer)| (name.to_owned(), answer.to_owned())).collect();
    let worksheet = calculation.fill_in(&answers, table);
    (answers, worksheet)
}

/// Every answer must be asked for, so that a slip in a test cannot go unnoticed.
#[track_caller]
fn case_at(game: &str, words: &str, table: &KnownAtTable) -> Case {
    let (answers, worksheet) = fill_in(game, words, table);
    for name in answers.keys() {
        assert!(worksheet.asked.iter().any(|asked| asked.name == *name), "{words}: {name} is not asked");
    }
    worksheet.case.unwrap()
}

#[track_caller]
fn case(game: &str, words: &str) -> Case {
    case_at(game, words, &KnownAtTable::default())
}

/// Such as `spotted 1/2, unseen 1/2`.
fn odds_of(case: &Case) -> String {
    let chances = case.chances().into_iter().map(|(outcome, chance)| format!("{} {chance}", outcome.id));
    chances.collect::<Vec<_>>().join(", ")
}

fn needed(case: &Case) -> String {
    case.needed.iter().map(|fact| format!("{}: {}", fact.name, fact.text)).collect::<Vec<_>>().join(" ")
}

/// A test for each case, with the chance of every outcome.
macro_rules! examples {
    ($game:expr; $($name:ident: $words:expr => $odds:expr;)*) => {$(
        #[test]
        fn $name() {
            assert_eq!(crate::odds_of(&crate::case($game, $words)), $odds);
        }
    )*};
}

use examples;

/// For each calculation of both games, a number of seeded sets of answers that are each allowed.
fn random_worksheets(each: usize) -> Vec<(&'static Calculation, Answers, Worksheet)> {
    let mut random = fastrand::Rng::with_seed(7);
    let mut worksheets = Vec::new();
    for calculation in [QUICK_PLAY, HORIZON].into_iter().flat_map(|game| calculator(game).calculations()) {
        for _ in 0..each {
            let mut answers = Answers::new();
            for question in calculation.questions() {
                answer_at_random(question, question.name, &mut random, &mut answers);
            }
            let worksheet = calculation.fill_in(&answers, &KnownAtTable::default());
            worksheets.push((calculation, answers, worksheet));
        }
    }
    worksheets
}

fn answer_at_random(question: &Question, name: &str, random: &mut fastrand::Rng, answers: &mut Answers) {
    let answer = match question.kind {
        Kind::Tick => (random.u8(..3) == 0).to_string(),
        Kind::Number { least, most, .. } => random.u32(least..=most.min(least + 5)).to_string(),
        Kind::Distance { usual } => (f64::from(random.u32(..=7 * usual)) / 2.0).to_string(),
        Kind::Choice { options, .. } => random.choice(options()).unwrap().id.to_owned(),
        Kind::Listed => return,
        Kind::Rows { columns, .. } => {
            for (row, column) in (0..2).flat_map(|row| columns.iter().map(move |column| (row, column))) {
                answer_at_random(column, &format!("{name}[{row}].{}", column.name), random, answers);
            }
            return;
        }
    };
    answers.insert(name.to_owned(), answer);
}
