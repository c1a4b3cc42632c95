//! The tiebreaks, in order.

use adjutant_domain::scoring::{MOST_TIEBREAKS, SCORE_LIMIT, Scoring, Tiebreak, Total, TotalKind, VP};
use adjutant_domain::text;

use super::{counters, rows_shown};
use crate::error::{Error, Result};
use crate::http::Fields;
use crate::web::forms::Choice;

pub struct TiebreakRow {
    pub field: String,
    pub choices: Vec<Choice>,
    /// Empty if none is chosen.
    pub meaning: String,
    pub takes_cap: bool,
}

fn row(number: usize) -> String {
    format!("tiebreak-{number}")
}

pub fn rows(form: &Fields, outline: &Scoring) -> Vec<TiebreakRow> {
    let mut offered: Vec<Tiebreak> = Tiebreak::PLAIN.map(|(tiebreak, _)| tiebreak).into();
    offered.retain(|tiebreak| has_figures(tiebreak, outline));
    let figures = outline
        .score
        .used
        .then_some(VP)
        .into_iter()
        .chain(outline.counters.iter().map(|counter| counter.id.as_str()));
    for of in figures {
        offered
            .extend(TotalKind::ALL.map(|kind| Tiebreak::Total(Total { kind, of: of.to_owned(), cap: None })));
    }
    let label = |tiebreak: &Tiebreak| match tiebreak {
        Tiebreak::Total(Total { kind: TotalKind::For, of, .. }) if of == VP => {
            format!("{}, with a cap", outline.score.name())
        }
        _ if tiebreak.figure().is_some_and(|figure| !outline.has_figure(figure)) => counters::GONE.to_owned(),
        _ => tiebreak.title(outline),
    };
    let mut rows: Vec<TiebreakRow> = Vec::new();
    for field in (1..=rows_shown(form, MOST_TIEBREAKS, row)).map(row) {
        let chosen: Option<Tiebreak> = form.text(&field).parse().ok();
        rows.push(TiebreakRow {
            choices: choices(&offered, chosen.as_ref(), label),
            meaning: chosen
                .as_ref()
                .map(|one| text::capitalised(&one.meaning(outline)) + ".")
                .unwrap_or_default(),
            takes_cap: matches!(chosen, Some(Tiebreak::Total(_))),
            field,
        });
    }
    rows
}

/// A game with no raw score has nothing for some tiebreaks to add up.
pub fn has_figures(tiebreak: &Tiebreak, games: &Scoring) -> bool {
    games.score.used || ![Tiebreak::Vp, Tiebreak::Margin].contains(tiebreak)
}

/// One that is `chosen` stays among them, even if it is no longer offered.
pub fn choices(
    offered: &[Tiebreak],
    chosen: Option<&Tiebreak>,
    label: impl Fn(&Tiebreak) -> String,
) -> Vec<Choice> {
    let all = offered.iter().chain(chosen.filter(|chosen| !offered.contains(chosen)));
    Choice::after_blank("None", all.map(|one| Choice::new(one, label(one))))
}

pub(super) fn fill(form: &mut Fields, tiebreaks: &[Tiebreak]) {
    for (mut tiebreak, field) in tiebreaks.iter().cloned().zip((1..).map(row)) {
        if let Tiebreak::Total(total) = &mut tiebreak {
            form.suggest_if_any(&format!("{field}.cap"), total.cap.take());
        }
        form.suggest(&field, tiebreak);
    }
}

pub(super) fn read(form: &Fields, scoring: &Scoring) -> Result<Vec<Tiebreak>> {
    let mut tiebreaks: Vec<Tiebreak> = Vec::new();
    for number in 1..=MOST_TIEBREAKS {
        let (field, cap): (String, String) = (row(number), format!("{}.cap", row(number)));
        let Some(chosen) = form.filled(&field) else { continue };
        let mut tiebreak: Tiebreak =
            chosen.parse().map_err(|fault| Error::invalid(format!("{fault}.")).at(&field))?;
        if let Some(figure) = tiebreak.figure() {
            counters::check_kept(scoring, figure, &format!("Tiebreak {number}"), &field)?;
        }
        if let Tiebreak::Total(total) = &mut tiebreak {
            total.cap = form.number(&cap)?;
            text::check_range(&cap, total.cap.unwrap_or(1), 1..=SCORE_LIMIT)?;
        }
        tiebreaks.push(tiebreak);
    }
    Ok(tiebreaks)
}
