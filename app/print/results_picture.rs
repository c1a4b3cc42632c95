//! The leaders as a picture, in the shape that social media show whole.

use super::PrintError;
use super::layout::{Lettering, Raster, Weight};

pub const WIDTH: u32 = 1200;
pub const HEIGHT: u32 = 630;
const MOST_ROWS: usize = 8;
const MOST_IN_A_COLUMN: usize = 4;
const MARGIN: u32 = 56;
const GUTTER: u32 = 20;
const LOGO: u32 = 124;
const FIRST_ROW: u32 = 226;
const ROW: u32 = 78;
const BETWEEN_ROWS: u32 = 10;
const PLACE: u32 = 68;

const GROUND: [u8; 3] = [0x26, 0x38, 0x2c];
const CARD: [u8; 3] = [0x34, 0x4b, 0x3b];
const PAPER: [u8; 3] = [0xf6, 0xf2, 0xe6];
const SOFT: [u8; 3] = [0xc5, 0xcf, 0xbf];
const BRASS: [u8; 3] = [0xe3, 0xb5, 0x52];
const MEDALS: [[u8; 3]; 3] = [BRASS, [0xcf, 0xd4, 0xd6], [0xd2, 0x96, 0x62]];
const NO_MEDAL: [u8; 3] = [0x44, 0x5f, 0x4c];

const TITLE: Lettering = Lettering { size: 56.0, weight: Weight::Bold, colour: PAPER };
const HEADING: Lettering = Lettering { size: 27.0, weight: Weight::Bold, colour: BRASS };
const DETAILS: Lettering = Lettering { size: 26.0, weight: Weight::Regular, colour: SOFT };
const NAME: Lettering = Lettering { size: 29.0, weight: Weight::Bold, colour: PAPER };
const SMALL: Lettering = Lettering { size: 19.0, weight: Weight::Regular, colour: SOFT };

/// Standings as they are shown on other sites. Any text but the name may be empty.
#[derive(Default)]
pub struct Summary {
    pub name: String,
    pub details: String,
    /// Such as "Final standings". Where there are no rows, the venue.
    pub heading: String,
    /// Best first.
    pub rows: Vec<Leader>,
}

pub struct Leader {
    pub place: u32,
    /// Such as "=2".
    pub place_label: String,
    pub name: String,
    pub details: String,
    /// Unless their place rests on a knockout.
    pub points: Option<String>,
}

/// Makes the picture as a PNG file.
pub fn render(summary: &Summary, logo: Option<&[u8]>) -> Result<Vec<u8>, PrintError> {
    let mut picture: Raster = Raster::new(WIDTH, HEIGHT, GROUND);
    picture.fill(0..WIDTH, 0..10, BRASS);
    // With no rows, the heading has the picture to itself.
    let top: u32 = if summary.rows.is_empty() { 230 } else { 40 };
    let mut room: u32 = WIDTH - 2 * MARGIN;
    if let Some(jpeg) = logo {
        let left: u32 = WIDTH - MARGIN - LOGO;
        picture.fill(left..left + LOGO, top..top + LOGO, [255; 3]);
        picture.paste(jpeg, left + 6, top + 6, LOGO - 12)?;
        room -= LOGO + GUTTER;
    }
    for (text, lettering, baseline) in
        [(&summary.name, TITLE, 62), (&summary.details, DETAILS, 106), (&summary.heading, HEADING, 166)]
    {
        write_fitted(&mut picture, text, [MARGIN, top + baseline, room], lettering);
    }
    let shown: &[Leader] = &summary.rows[..summary.rows.len().min(MOST_ROWS)];
    let columns: usize = shown.len().div_ceil(MOST_IN_A_COLUMN).max(1);
    let width: u32 = (WIDTH - 2 * MARGIN + GUTTER) / columns as u32 - GUTTER;
    for (leaders, column) in shown.chunks(shown.len().div_ceil(columns).max(1)).zip(0..) {
        for (leader, line) in leaders.iter().zip(0..) {
            draw_row(
                &mut picture,
                leader,
                MARGIN + column * (width + GUTTER),
                FIRST_ROW + line * (ROW + BETWEEN_ROWS),
                width,
            );
        }
    }
    let more: String = match summary.rows.len() - shown.len() {
        0 => String::new(),
        count => format!("and {count} more"),
    };
    picture.write(&more, MARGIN as f32, 604.0, SMALL);
    picture.write("Adjutant", (WIDTH - MARGIN) as f32 - SMALL.width("Adjutant"), 604.0, SMALL);
    picture.png()
}

fn draw_row(picture: &mut Raster, leader: &Leader, left: u32, top: u32, width: u32) {
    let medal: Option<&[u8; 3]> = MEDALS.get((leader.place as usize).wrapping_sub(1));
    picture.fill(left..left + width, top..top + ROW, CARD);
    picture.fill(left..left + PLACE, top..top + ROW, *medal.unwrap_or(&NO_MEDAL));
    let (middle, place): (f32, Lettering) =
        ((top + 50) as f32, Lettering { colour: medal.map_or(PAPER, |_| GROUND), ..NAME });
    picture.write(
        &leader.place_label,
        left as f32 + (PLACE as f32 - place.width(&leader.place_label)) / 2.0,
        middle,
        place,
    );

    let (points, figure): (&str, Lettering) =
        (leader.points.as_deref().unwrap_or_default(), Lettering { colour: BRASS, ..NAME });
    let figure_width: f32 = figure.width(points);
    picture.write(points, (left + width - GUTTER) as f32 - figure_width, middle, figure);

    let (start, room): (u32, u32) =
        (left + PLACE + GUTTER, (width - PLACE - 3 * GUTTER).saturating_sub(figure_width as u32));
    write_fitted(
        picture,
        &leader.name,
        [start, top + if leader.details.is_empty() { 50 } else { 37 }, room],
        NAME,
    );
    picture.write(&SMALL.shortened(&leader.details, room as f32), start as f32, (top + 64) as f32, SMALL);
}

fn write_fitted(picture: &mut Raster, text: &str, [left, baseline, room]: [u32; 3], lettering: Lettering) {
    let lettering: Lettering = lettering.shrunk(text, room as f32, SMALL.size.max(lettering.size * 0.5));
    picture.write(&lettering.shortened(text, room as f32), left as f32, baseline as f32, lettering);
}
