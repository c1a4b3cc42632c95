//! What a preview asks about a spreadsheet, and the organiser's answers.

use adjutant_domain::rulesets::Pack;
use adjutant_domain::scoring::Scoring;
use adjutant_domain::text::in_sentence;
use adjutant_domain::tournament::event::Settings;
use adjutant_domain::tournament::membership::Entrants;

use crate::actions::access::Staff;
use crate::actions::imports::{self, ArmyPart, Choices, File, Meanings, RosterQuestions};
use crate::error::Result;
use crate::files::spreadsheet::{IGNORED, MOST_TITLE_ROWS, Outline, Spreadsheet, quoted, shortened};
use crate::files::{results, roster};
use crate::http::Fields;
use crate::web::forms::Choice;

/// The answer that leaves a nation or side out. No id can be mistaken for it.
const LEAVE_OUT: &str = "(none)";
const ROWS_OFFERED: usize = 5;

pub struct Questions {
    pub heading_rows: Vec<Choice>,
    pub columns: Vec<ColumnQuestion>,
    pub roles: Vec<Choice>,
    pub asks_round: bool,
    pub asks_ticks: bool,
    pub asks_newcomers: bool,
    pub words: Vec<WordQuestion>,
}

pub struct ColumnQuestion {
    pub field: String,
    pub label: String,
    pub samples: String,
    /// False for a column that is empty and unread.
    pub is_shown: bool,
}

/// About a nation or side that the game does not know.
pub struct WordQuestion {
    /// The hidden field that holds `typed`.
    pub typed_field: String,
    pub typed: String,
    pub field: String,
    pub label: String,
    pub answers: Vec<Choice>,
}

pub fn is_results(form: &Fields) -> bool {
    form.is("holds", "results")
}

/// Until a preview has asked, there are none.
pub fn answers(form: &Fields) -> Result<Choices> {
    Ok(Choices {
        heading_row: form.number("heading_row")?,
        columns: (0..).map_while(|index| form.filled(&column_field(index))).map(str::to_owned).collect(),
        round: form.number("round")?,
        add_players: form.is_on("add_players"),
        keep_ticks: form.is_on("keep_ticks"),
        meanings: meanings(form),
    })
}

/// Also fills in the form with the reader's guesses, wherever it has no answer yet.
pub async fn ask(staff: &Staff, file: &File, form: &mut Fields) -> Result<Questions> {
    let is_results = is_results(form);
    let settings: &Settings = &staff.event().settings;
    let pack: Pack = staff.tournament().await?.pack.clone();
    let entrants: Entrants = settings.entrants();
    let for_reader: Settings = settings.clone();
    let reader = move |spreadsheet: &Spreadsheet, heading_row: Option<usize>| {
        if is_results {
            results::outline(spreadsheet, &for_reader.scoring, entrants, heading_row)
        } else {
            roster::outline(spreadsheet, roster::Form::of(&for_reader), heading_row)
        }
    };
    let outline: Outline = file.outline(reader, form.number("heading_row").unwrap_or(None)).await?;
    form.suggest("heading_row", outline.heading_row);
    let (mut columns, mut has_round) = (Vec::new(), false);
    for (index, column) in outline.columns.into_iter().enumerate() {
        let field = column_field(index);
        form.suggest(&field, column.role);
        has_round |= form.is(&field, "round") && !column.samples.is_empty();
        let is_shown = !column.samples.is_empty() || !form.is(&field, IGNORED);
        columns.push(ColumnQuestion {
            field,
            label: column.label,
            samples: column.samples.join(" · "),
            is_shown,
        });
    }
    let about_roster: RosterQuestions = if is_results {
        RosterQuestions::default()
    } else {
        imports::roster_questions(staff, file, answers(form).unwrap_or_default()).await?
    };
    Ok(Questions {
        heading_rows: heading_rows(file, outline.heading_row),
        columns,
        roles: if is_results { result_roles(settings) } else { roster_roles(settings, &pack) },
        asks_round: is_results && (!has_round || form.filled("round").is_some()),
        asks_ticks: about_roster.is_export,
        asks_newcomers: is_results && entrants == Entrants::Players,
        words: word_questions(about_roster.unknown, &pack, form),
    })
}

fn result_roles(settings: &Settings) -> Vec<Choice> {
    let scoring: &Scoring = &settings.scoring;
    let roles: Vec<results::Role> = results::Role::all(scoring, settings.entrants());
    roles.into_iter().map(|role| Choice::new(role.id(scoring), role.label(scoring))).collect()
}

/// In the event's own words.
fn roster_roles(settings: &Settings, pack: &Pack) -> Vec<Choice> {
    let mut choices: Vec<Choice> = Vec::new();
    for role in roster::Role::all(roster::Form::of(settings)) {
        choices.push(match role {
            roster::Role::Team => Choice::new(role.id(), settings.entrants().heading()),
            roster::Role::Answer(index) => {
                Choice::new(role.id(), shortened(&settings.questions[index].label))
            }
            roster::Role::Nation(0) => Choice::new(role.id(), pack.faction_word()),
            roster::Role::Nation(army) => {
                Choice::new(role.id(), format!("{} {}", pack.faction_word(), army + 1))
            }
            _ => Choice::new(role.id(), role.label()),
        });
    }
    choices
}

/// The first few rows, and a few past the present choice.
fn heading_rows(file: &File, chosen: usize) -> Vec<Choice> {
    let mut choices = vec![Choice::new(0, "There are no headings")];
    for (index, row) in file.loaded.spreadsheet.filled_rows().into_iter().take(MOST_TITLE_ROWS).enumerate() {
        if index < ROWS_OFFERED || row.number <= chosen.saturating_add(1) {
            let cells = shortened(&row.filled().collect::<Vec<&str>>().join(" · "));
            choices.push(Choice::new(row.number, format!("Row {}: {cells}", row.number)));
        }
    }
    choices
}

/// The list can change with the choice of columns, so each earlier answer is put beside its word again.
fn word_questions(unknown: Vec<(ArmyPart, String)>, pack: &Pack, form: &mut Fields) -> Vec<WordQuestion> {
    let earlier = meanings(form);
    let mut questions = Vec::new();
    for (index, (part, typed)) in unknown.into_iter().enumerate() {
        let field = meaning_field(index);
        form.set(&field, earlier.get(part, &typed).map_or("", |id| id.as_deref().unwrap_or(LEAVE_OUT)));
        let unanswered: &str = if part == ArmyPart::Nation { "Keep it as typed" } else { "Choose…" };
        let mut answers = vec![Choice::new("", unanswered), Choice::new(LEAVE_OUT, "Leave it blank")];
        match part {
            ArmyPart::Nation => answers.extend(Choice::nations(pack)),
            ArmyPart::Side => answers.extend(Choice::sides(pack)),
        }
        let word: String =
            if part == ArmyPart::Nation { in_sentence(pack.faction_word()) } else { part.word().to_owned() };
        let label = format!("The {word} {}", quoted(&typed));
        questions.push(WordQuestion { typed_field: typed_field(part, index), typed, field, label, answers });
    }
    questions
}

fn meanings(form: &Fields) -> Meanings {
    let mut meanings = Meanings::default();
    for index in (0..).take_while(|index| form.has(&meaning_field(*index))) {
        let Some(answer) = form.filled(&meaning_field(index)) else { continue };
        for part in ArmyPart::BOTH {
            let Some(typed) = form.filled(&typed_field(part, index)) else { continue };
            meanings.insert(part, typed, (answer != LEAVE_OUT).then_some(answer));
        }
    }
    meanings
}

fn column_field(index: usize) -> String {
    format!("column-{index}")
}

fn meaning_field(index: usize) -> String {
    format!("meaning-{index}")
}

fn typed_field(part: ArmyPart, index: usize) -> String {
    format!("unknown-{}-{index}", part.word())
}
