//! One calculation, as its page shows it.

use adjutant_domain::games::Calculator;
use adjutant_domain::odds::{
    Answers, Asked, Assumption, Basis, Calculation, Case, Chance, Dice, Group, Kind, KnownAtTable, Offer,
    Outcome, Roll, Worksheet,
};
use adjutant_domain::rulesets::{Fact, Pack};

use crate::actions::{odds, off_thread};
use crate::error::{Error, Result};
use crate::http::Fields;

/// In characters. A longer one would crowd its line on a phone.
const LONGEST_SHORT_FRACTION: usize = 11;
/// In characters, for half the width of a phone.
const LONGEST_NARROW_TEXT: usize = 16;

pub struct OddsView {
    pub calculations: &'static [Calculation],
    pub chosen: &'static Calculation,
    pub sections: Vec<Section>,
    /// For any of the game's calculations, so that none is lost by a visit to another.
    answers: Answers,
    pub result: Result<Worked>,
}

/// Those of a group's questions that matter.
pub struct Section {
    pub title: &'static str,
    pub lines: Vec<Vec<Asked>>,
}

pub struct Worked {
    pub chances: Vec<(Outcome, Chance)>,
    pub needed: Vec<Fact>,
    pub assumptions: Vec<Assumption>,
    pub roll: Option<Roll>,
}

impl OddsView {
    pub async fn new(pack: &Pack, query: Fields, table: KnownAtTable) -> Result<Self> {
        let calculator: &dyn Calculator = odds::calculator(pack)?;
        let calculations: &[Calculation] = calculator.calculations();
        let first: Option<&str> = calculations.first().map(|calculation| calculation.id);
        let chosen: &Calculation = Calculation::find(calculator, query.filled("calculation").or(first))?;
        let mut answers: Answers = Answers::new();
        for (name, answer) in query.pairs() {
            if calculations.iter().any(|calculation| calculation.may_ask(name)) {
                answers.insert(name.clone(), answer.clone());
            }
        }
        let seed: Option<u64> = query.number("roll")?;
        let Worksheet { asked, case } = chosen.fill_in(&answers, &table);
        let result: Result<Worked> = match case {
            Ok(case) => Ok(off_thread(move || Ok(Worked::new(case, seed))).await?),
            Err(refusal) => Err(Error::from(refusal)),
        };
        let sections: Vec<Section> =
            chosen.groups.iter().filter_map(|group| Section::new(group, &asked)).collect();
        Ok(Self { calculations, chosen, sections, answers, result })
    }

    /// The query that opens a calculation with the answers so far.
    pub fn query_for(&self, calculation: &Calculation) -> String {
        let mut query: form_urlencoded::Serializer<'_, String> =
            form_urlencoded::Serializer::new(String::new());
        query.append_pair("calculation", calculation.id).extend_pairs(&self.answers).finish()
    }

    /// The answers that the form has no field for now.
    pub fn carried(&self) -> Vec<(&String, &String)> {
        let shown: Vec<&Asked> =
            self.sections.iter().flat_map(|section| section.lines.iter().flatten()).collect();
        self.answers.iter().filter(|(name, _)| shown.iter().all(|asked| asked.name != **name)).collect()
    }

    pub fn is_faulty(&self, name: &str) -> bool {
        self.result.as_ref().is_err_and(|refusal| refusal.field.as_deref() == Some(name))
    }

    /// Whether it needs a whole line. A tick's label may take two short ones.
    pub fn is_wide(&self, asked: &Asked) -> bool {
        let lines: usize =
            if matches!(asked.question.kind, Kind::Tick) && asked.question.hint.is_empty() { 2 } else { 1 };
        asked.question.label.chars().count() > lines * LONGEST_NARROW_TEXT
            || asked.offers.iter().any(|offer| offer.name.chars().count() > LONGEST_NARROW_TEXT)
    }

    /// In runs that share a heading.
    pub fn runs<'a>(&self, offers: &'a [Offer]) -> Vec<(&'a str, &'a [Offer])> {
        offers
            .chunk_by(|one, next| one.heading == next.heading)
            .filter_map(|run| Some((run.first()?.heading.as_str(), run)))
            .collect()
    }
}

impl Section {
    /// Each row has a line to itself. `None` if none of the group's questions was asked.
    fn new(group: &Group, all: &[Asked]) -> Option<Self> {
        let mut shown: Vec<Asked> = Vec::new();
        for question in group.questions {
            let belongs = |asked: &&Asked| match question.kind {
                Kind::Rows { .. } => asked.row.is_some_and(|(rows, _)| rows == question.name),
                _ => asked.name == question.name,
            };
            shown.extend(all.iter().filter(belongs).cloned());
        }
        let lines: Vec<Vec<Asked>> =
            shown.chunk_by(|one, next| one.row == next.row).map(<[Asked]>::to_vec).collect();
        (!lines.is_empty()).then_some(Self { title: group.title, lines })
    }
}

impl Worked {
    fn new(case: Case, seed: Option<u64>) -> Self {
        let roll: Option<Roll> = seed.map(|seed| case.roll(Dice::seeded(seed)));
        Self { chances: case.chances(), roll, needed: case.needed, assumptions: case.assumptions }
    }

    pub fn has_short_fractions(&self) -> bool {
        self.chances.iter().all(|(_, chance)| chance.to_string().len() <= LONGEST_SHORT_FRACTION)
    }

    pub fn basis(&self, assumption: &Assumption) -> &'static str {
        match assumption.basis {
            Basis::Inference => "inferred",
            Basis::Ruling => "ruling",
        }
    }
}
