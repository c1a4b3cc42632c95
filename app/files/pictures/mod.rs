//! Uploaded pictures. Whatever comes in is kept as a plain JPEG, which pages show and PDFs hold as it is.

mod jpeg;
#[cfg(test)]
mod tests;

use std::io::Cursor;

use adjutant_domain::text;
use adjutant_domain::tournament::mission::LARGEST_SIDE;
use image::codecs::jpeg::JpegEncoder;
use image::imageops::FilterType;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, Rgb, RgbImage, Rgba};
use sha2::{Digest, Sha256};

use crate::error::{Error, Kind, Result};

pub const MOST_MEGABYTES: usize = 5;
pub const MOST_MEGAPIXELS: u64 = 40;
/// The most pixels, at four bytes each.
const MOST_FOR_PIXELS: u64 = MOST_MEGAPIXELS * 4_000_000;
/// For a decoder's own buffers, and for metadata that unpacks.
const MOST_FOR_THE_REST: u64 = 32 << 20;
/// A whole hall loads it at once, over one access point.
const LARGEST_STORED: usize = 1 << 20;
/// The first that is small enough is used.
const QUALITIES: [u8; 7] = [90, 80, 65, 45, 25, 10, 1];

pub struct Prepared {
    pub jpeg: Vec<u8>,
    pub sha256: String,
    pub width: u32,
    pub height: u32,
}

/// Refuses all that can be refused without decoding a pixel.
pub fn check_header(upload: &[u8]) -> Result<()> {
    open(upload).map(drop)
}

/// Upright, scaled down, on white, and with nothing of the upload but its pixels.
pub fn prepare(upload: &[u8]) -> Result<Prepared> {
    let mut decoder = open(upload)?;
    let orientation: Orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut picture: DynamicImage = scaled_down(DynamicImage::from_decoder(decoder).map_err(unreadable)?);
    picture.apply_orientation(orientation);
    let picture: DynamicImage = on_white(picture).into();
    for quality in QUALITIES {
        let mut jpeg: Vec<u8> = Vec::new();
        picture
            .write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, quality))
            .map_err(Error::internal)?;
        if jpeg.len() <= LARGEST_STORED {
            let sha256: String = text::hex(&Sha256::digest(&jpeg));
            return Ok(Prepared { jpeg, sha256, width: picture.width(), height: picture.height() });
        }
    }
    Err(Error::invalid(
        "That picture has too much fine detail to be stored. Make it smaller, and upload it again.",
    ))
}

/// For a picture from an archive, which must be one that [`prepare`] could have made. Returns its width and height.
pub fn check_prepared(content: &[u8]) -> Result<(u32, u32)> {
    let decoder = open(content)?;
    let (width, height) = decoder.dimensions();
    if content.len() > LARGEST_STORED || width.max(height) > LARGEST_SIDE || !jpeg::is_plain(content) {
        return Err(Error::invalid(format!(
            "An archive’s picture is a plain JPEG with no metadata, of up to 1 MB and {LARGEST_SIDE} pixels a side. \
             Take this one out of the archive, and upload it after the restore."
        )));
    }
    DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    Ok((width, height))
}

fn open(upload: &[u8]) -> Result<impl ImageDecoder> {
    if upload.len() > MOST_MEGABYTES << 20 {
        let detail: String =
            format!("The picture is larger than the limit of {MOST_MEGABYTES} MB. Make it smaller.");
        return Err(Error::new(Kind::TooLarge, detail));
    }
    let Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP)) = image::guess_format(upload)
    else {
        return Err(Error::invalid(
            "That file is not a PNG, JPEG or WebP picture. Save it as one of those, or take a screenshot of it.",
        ));
    };
    let mut limits: Limits = Limits::default();
    limits.max_alloc = Some(MOST_FOR_THE_REST);
    let mut reader = ImageReader::with_format(Cursor::new(upload), format);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_MEGAPIXELS * 1_000_000 {
        let detail: String = format!(
            "The picture has {width} × {height} pixels, and the limit is {MOST_MEGAPIXELS} megapixels. Make it smaller."
        );
        return Err(Error::new(Kind::TooLarge, detail));
    }
    if decoder.total_bytes() > MOST_FOR_PIXELS {
        return Err(too_much_memory());
    }
    // The decoder would fill in the missing part with grey.
    if format == ImageFormat::Jpeg && jpeg::is_cut_short(upload) {
        return Err(damaged());
    }
    Ok(decoder)
}

fn scaled_down(picture: DynamicImage) -> DynamicImage {
    let side: u32 = picture.width().max(picture.height());
    if side <= LARGEST_SIDE {
        picture
    } else if side <= 2 * LARGEST_SIDE {
        picture.resize(LARGEST_SIDE, LARGEST_SIDE, FilterType::CatmullRom)
    } else {
        // From this far it looks as good, and it needs no large buffer.
        picture.thumbnail(LARGEST_SIDE, LARGEST_SIDE)
    }
}

/// A map with a clear background is drawn for paper, and its lines would be lost on black.
fn on_white(picture: DynamicImage) -> RgbImage {
    if !picture.has_alpha() {
        return picture.into_rgb8();
    }
    let clear = picture.into_rgba8();
    RgbImage::from_fn(clear.width(), clear.height(), |x, y| {
        let Rgba([red, green, blue, alpha]) = *clear.get_pixel(x, y);
        Rgb([red, green, blue].map(|light| 255 - (u16::from(255 - light) * u16::from(alpha) / 255) as u8))
    })
}

fn unreadable(error: ImageError) -> Error {
    if matches!(error, ImageError::Limits(_)) { too_much_memory() } else { damaged() }
}

fn too_much_memory() -> Error {
    Error::new(
        Kind::TooLarge,
        "The picture would take too much memory to read. Make it smaller, or save it as a JPEG.",
    )
}

fn damaged() -> Error {
    Error::invalid("The picture is damaged or cut short. Save it again, and upload the new file.")
}
