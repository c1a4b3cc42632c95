//! A picture in pixels, lettered in the same fonts as the documents.

use std::io::Cursor;
use std::ops::Range;

use ab_glyph::{Font, FontRef, GlyphId, PxScale, point};
use image::{ImageFormat, Rgb, RgbImage, imageops};

use super::fonts::{self, Weight};
use crate::print::PrintError;

pub struct Raster(RgbImage);

#[derive(Clone, Copy)]
pub struct Lettering {
    pub size: f32,
    pub weight: Weight,
    pub colour: [u8; 3],
}

impl Lettering {
    pub fn width(self, text: &str) -> f32 {
        letters(text)
            .chars()
            .filter_map(|letter| fonts::find(letter, self.weight))
            .map(|(_, glyph)| glyph.width * self.size)
            .sum()
    }

    /// The text, cut short if it is wider than `room`.
    pub fn shortened(self, text: &str, room: f32) -> String {
        if self.width(text) <= room {
            return text.to_owned();
        }
        let mut start: String = text.to_owned();
        while !start.is_empty() && self.width(&format!("{start}…")) > room {
            start.pop();
        }
        format!("{}…", start.trim_end())
    }

    /// Smaller, down to `least`, if the text then fits.
    #[must_use]
    pub fn shrunk(self, text: &str, room: f32, least: f32) -> Self {
        Self { size: (self.size * (room - 1.0) / self.width(text).max(1.0)).clamp(least, self.size), ..self }
    }
}

impl Raster {
    pub fn new(width: u32, height: u32, ground: [u8; 3]) -> Self {
        Self(RgbImage::from_pixel(width, height, Rgb(ground)))
    }

    pub fn fill(&mut self, across: Range<u32>, down: Range<u32>, colour: [u8; 3]) {
        let patch: RgbImage = RgbImage::from_pixel(across.len() as u32, down.len() as u32, Rgb(colour));
        imageops::replace(&mut self.0, &patch, across.start.into(), down.start.into());
    }

    /// Scaled to fit a square of this `side`, and centred in it.
    pub fn paste(&mut self, jpeg: &[u8], left: u32, top: u32, side: u32) -> Result<(), PrintError> {
        let picture =
            image::load_from_memory(jpeg).map_err(fault)?.resize(side, side, imageops::FilterType::Triangle);
        let (x, y): (u32, u32) = (left + (side - picture.width()) / 2, top + (side - picture.height()) / 2);
        imageops::replace(&mut self.0, &picture.into_rgb8(), x.into(), y.into());
        Ok(())
    }

    pub fn write(&mut self, text: &str, mut left: f32, baseline: f32, lettering: Lettering) {
        for (face, glyph) in letters(text).chars().filter_map(|letter| fonts::find(letter, lettering.weight))
        {
            let Ok(font) = FontRef::try_from_slice(face.file) else { continue };
            // The library's scale is the height of a line, where ours is the em.
            let scale: PxScale =
                PxScale::from(lettering.size * font.height_unscaled() / font.units_per_em().unwrap_or(1.0));
            if let Some(outline) =
                font.outline_glyph(GlyphId(glyph.id).with_scale_and_position(scale, point(left, baseline)))
            {
                let corner = outline.px_bounds().min;
                outline.draw(|x, y, cover| {
                    self.blend(
                        corner.x as i64 + i64::from(x),
                        corner.y as i64 + i64::from(y),
                        cover,
                        lettering.colour,
                    )
                });
            }
            left += glyph.width * lettering.size;
        }
    }

    pub fn png(self) -> Result<Vec<u8>, PrintError> {
        let mut file: Cursor<Vec<u8>> = Cursor::default();
        self.0.write_to(&mut file, ImageFormat::Png).map_err(fault)?;
        Ok(file.into_inner())
    }

    fn blend(&mut self, x: i64, y: i64, cover: f32, colour: [u8; 3]) {
        let (Ok(x), Ok(y)) = (u32::try_from(x), u32::try_from(y)) else { return };
        let Some(Rgb(pixel)) = self.0.get_pixel_mut_checked(x, y) else { return };
        for (old, new) in pixel.iter_mut().zip(colour) {
            *old = (f32::from(*old) + (f32::from(new) - f32::from(*old)) * cover.min(1.0)).round() as u8;
        }
    }
}

/// An emoji in a name is better left out than shown as a fault.
fn letters(text: &str) -> String {
    let printable: String = fonts::printable(text);
    let drawable: String = printable.replace(fonts::MISSING, "").trim().to_owned();
    if drawable.is_empty() { printable } else { drawable }
}

fn fault(cause: image::ImageError) -> PrintError {
    PrintError::File { cause: cause.to_string() }
}
