//! One table's map, to be changed by hand.

use actix_web::HttpResponse;
use adjutant_domain::games::TerrainRules;
use adjutant_domain::terrain::{Edit, Finding, Kind, Piece, Point, TableMap};
use adjutant_domain::tournament::maps::HallMap;
use askama::Template;

use crate::actions::access::Staff;
use crate::actions::terrain;
use crate::error::{Error, Result};
use crate::http::{Fields, Number, Query};
use crate::web::forms::{Choice, word};
use crate::web::map_view::MapView;
use crate::web::page::{EventPage, Page, url};

#[derive(Template)]
#[template(path = "desk/map_editor.html")]
struct MapEditor<'a> {
    page: &'a EventPage,
    number: u32,
    laid: &'a HallMap,
    view: MapView<'a>,
    findings: Vec<Finding>,
    to_judge: Vec<&'static str>,
    chosen: Option<&'a Piece>,
    kinds: Vec<Choice>,
    zones: Vec<Choice>,
    grounds: Vec<Choice>,
}

/// `?piece=7` chooses a piece.
pub async fn show(
    staff: Staff,
    Number(number): Number,
    Query(query): Query,
    page: Page,
) -> Result<HttpResponse> {
    let mut page: EventPage = page.within(&staff).await?;
    let tournament = page.tournament.clone();
    let (laid, rules): (&HallMap, Box<dyn TerrainRules>) =
        (tournament.hall_map(number)?, tournament.terrain_rules()?);
    let map: &TableMap = &laid.map;
    let wanted: Option<u32> = page.form.number("piece").unwrap_or_default().or(query.number("piece")?);
    let chosen: Option<&Piece> = wanted.and_then(|piece| map.piece(piece));
    if let Some([across, down]) = chosen.map(Piece::centre) {
        page.form.suggest("across", across);
        page.form.suggest("down", down);
    }
    page.form.suggest("ground", map.ground.id());
    let kind = |kind: Kind| Choice::new(word(&kind), kind.name());
    page.show(&MapEditor {
        page: &page,
        number,
        laid,
        view: MapView::new(map),
        findings: rules.findings(map),
        to_judge: rules.to_judge(map),
        chosen,
        kinds: rules.kinds(map.ground).into_iter().map(kind).collect(),
        zones: map.zones().map(|zone| Choice::new(zone, format!("Zone {zone}"))).collect(),
        grounds: super::terrain::grounds(),
    })
}

pub async fn edit(staff: Staff, Number(number): Number, query: Query, page: Page) -> Result<HttpResponse> {
    match apply(&staff, number, &page).await {
        Ok((address, done)) => Ok(page.done(&url(&staff, &format!("/desk/terrain/{number}{address}")), done)),
        Err(error) => show(staff, Number(number), query, page.refusing(error)?).await,
    }
}

/// Returns the end of the address to go to, and what to say there.
async fn apply(staff: &Staff, table: u32, page: &Page) -> Result<(String, String)> {
    if page.form.is("do", "undo") {
        terrain::undo(staff, table, page.version()?).await?;
        return Ok((String::new(), "The last change is undone.".to_owned()));
    }
    let (edit, before) = (read(&page.form)?, staff.tournament().await?);
    terrain::edit(staff, table, edit.clone(), page.version()?).await?;
    let after = staff.tournament().await?;
    let piece: Option<&Piece> = match edit {
        Edit::Add { .. } => after.hall_map(table)?.map.pieces.last(),
        _ => before.hall_map(table)?.map.piece(page.form.number("piece")?.unwrap_or_default()),
    };
    let Some(piece) = piece else { return Ok((String::new(), "The roads are laid again.".to_owned())) };
    let choosing: String = format!("?piece={}", piece.number);
    Ok(match edit {
        Edit::Move { .. } => (choosing, format!("{piece} is moved.")),
        Edit::Add { .. } => (choosing, format!("{piece} is added.")),
        Edit::Remove { .. } => (String::new(), format!("{piece} is removed.")),
        _ => (choosing, format!("{piece} is changed.")),
    })
}

fn read(form: &Fields) -> Result<Edit> {
    let piece = || form.required::<u32>("piece");
    let place = || Ok::<Point, Error>([form.required("across")?, form.required("down")?]);
    let switch = |name: &str| form.has(name).then(|| form.is_on(name));
    Ok(match form.text("do") {
        "move" => Edit::Move { piece: piece()?, to: place()? },
        "move-end" => Edit::MoveEnd { piece: piece()?, last: form.is_on("last"), to: place()? },
        "add" => {
            let kind: Kind =
                form.choice("kind")?.ok_or_else(|| Error::invalid("Choose a piece to add.").at("kind"))?;
            Edit::Add { kind, zone: form.required("zone")? }
        }
        "remove" => Edit::Remove { piece: piece()? },
        "lay-roads" => Edit::LayRoads {},
        // Each of the other buttons has a name of its own.
        _ if form.has("degrees") => Edit::Turn { piece: piece()?, degrees: form.required("degrees")? },
        _ if form.has("percent") => Edit::Resize { piece: piece()?, percent: form.required("percent")? },
        _ => Edit::Set {
            piece: piece()?,
            candidate: switch("candidate"),
            objective: switch("objective"),
            contours: form.number("contours")?,
            hedged: switch("hedged"),
        },
    })
}

impl MapEditor<'_> {
    fn address(&self) -> String {
        self.page.url_of("/desk/terrain", self.number)
    }

    fn is_chosen(&self, piece: &Piece) -> bool {
        self.chosen.is_some_and(|chosen| chosen.number == piece.number)
    }

    /// The class of its worst finding.
    fn fault(&self, piece: &Piece) -> &'static str {
        match self.findings.iter().find(|finding| finding.pieces.contains(&piece.number)) {
            Some(finding) if finding.is_error() => "illegal",
            Some(_) => "doubtful",
            None => "",
        }
    }

    /// Those of the chosen piece, if it is a line, each with whether it is the last.
    fn ends(&self) -> Vec<(bool, Point)> {
        let line: &[Point] =
            self.chosen.filter(|piece| piece.kind.is_line()).map_or(&[], |piece| &piece.outline);
        line.first().map(|end| (false, *end)).into_iter().chain(line.last().map(|end| (true, *end))).collect()
    }
}
