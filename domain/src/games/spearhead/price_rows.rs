//! An organiser's prices as a spreadsheet, with a row for each.

use std::collections::HashMap;

use super::{Army, Catalogue, Category, Price, System, book};
use crate::lists::keyword::Keyword;
use crate::lists::spreadsheet::{Column, Rows, Spreadsheet, points, text};
use crate::lists::{Imported, ListError, Overrides, RowsError, Rules, bounds};
use crate::rulesets::Pack;
use crate::typed::folded;
use crate::words::quoted;

/// Suggestions are slow to find, and a spreadsheet of many new units is not one of many slips.
const MOST_SUGGESTED: usize = 20;

const NATION: Column = Column::new("Nation", &["nationality", "country", "army"]);
const UNIT: Column = Column::new("Unit", &["name", "unit name", "stand"]);
const COST: Column = Column::new("Cost", &["price", "points", "pts"]);
const CATEGORY: Column = Column::new("Category", &["type"]);
const TAGS: Column = Column::new("Tags", &[]);
const NOTE: Column = Column::new("Note", &["notes", "comment"]);

const COLUMNS: &[Column] = &[NATION, UNIT, COST, CATEGORY, TAGS, NOTE];

pub(super) fn read_prices(rules: &Rules, rows: &[Vec<String>]) -> Result<Imported<Vec<Price>>, RowsError> {
    let mut additions = Additions::new(rules)?;
    let spreadsheet = Spreadsheet::open(rows, COLUMNS, &[UNIT, COST])?;
    let mut prices: Vec<Price> = Vec::new();
    let mut first_rows: HashMap<(Option<String>, String), usize> = HashMap::new();
    for row in spreadsheet.rows().filling(COLUMNS).each() {
        let Some(price) = read_price(&rules.pack, &row) else { continue };
        let first = *first_rows.entry((price.nation.clone(), folded(&price.unit))).or_insert(row.number());
        if first != row.number() {
            row.fail(format!("{} is also priced in row {first}. Keep one of them.", quoted(&price.unit)));
        }
        if let Some(note) = additions.note(&price) {
            row.note(format!("Row {} {note}", row.number()));
        }
        prices.push(price);
    }
    bounds::at_most("prices", prices.len(), bounds::PRICES)?;
    spreadsheet.finish(prices)
}

pub(crate) fn write_prices(prices: &[Price]) -> Vec<Vec<String>> {
    let headings: Vec<String> =
        [NATION, UNIT, COST, CATEGORY, NOTE].iter().map(|column| column.heading.to_owned()).collect();
    let mut rows: Vec<Vec<String>> = vec![headings];
    for price in prices {
        rows.push(vec![
            price.nation.clone().unwrap_or_default(),
            price.unit.clone(),
            price.cost.to_string(),
            price.category.map_or("", Category::id).to_owned(),
            price.note.clone(),
        ]);
    }
    rows
}

fn read_price(pack: &Pack, row: &Rows<'_>) -> Option<Price> {
    let (unit, cost) = (row.require(UNIT, text), row.require(COST, points));
    let category = row.get(CATEGORY, Category::read);
    let nation = row.get(NATION, text).filter(|nation| !["all", "any"].contains(&folded(nation).as_str()));
    let note = row.get(NOTE, |note| Ok(note.to_owned())).unwrap_or_default();
    let (unit, tags) = (unit?, row.text(TAGS));
    let category = category.map(|category| category.narrowed(&unit, &tags));
    Price { nation, unit, cost: cost?, category, note }
        .resolved(pack)
        .map_err(|error| row.fail(error.to_string()))
        .ok()
}

/// Points out the prices that add a unit, in case one was meant as a correction.
struct Additions {
    by_the_book: Rules,
    catalogues: HashMap<String, Catalogue>,
    noted: usize,
}

impl Additions {
    fn new(rules: &Rules) -> Result<Self, ListError> {
        System::of(rules)?;
        let by_the_book = Rules::new(&rules.pack, None, &Overrides::default())?;
        Ok(Self { by_the_book, catalogues: HashMap::new(), noted: 0 })
    }

    fn note(&mut self, price: &Price) -> Option<String> {
        let unit = quoted(&price.unit);
        let Some(nation) = &price.nation else {
            let mut generic = book::table(System::of(&self.by_the_book).ok()?, None);
            let known = generic.any(|known| folded(&known.name) == folded(&price.unit));
            return (!known).then(|| format!("names no nation, so it prices {unit} for all of them."));
        };
        if !self.catalogues.contains_key(nation) {
            self.catalogues
                .insert(nation.clone(), Catalogue::new(&self.by_the_book, &Army::new(nation)).ok()?);
        }
        let catalogue =
            self.catalogues.get(nation).filter(|catalogue| catalogue.find(&price.unit).is_none())?;
        self.noted += 1;
        Some(match (self.noted <= MOST_SUGGESTED).then(|| catalogue.suggestions(&price.unit)).flatten() {
            Some(near) => format!("adds {unit} as a new unit. To correct {near}, use that name."),
            None => format!("adds {unit} as a new unit."),
        })
    }
}
