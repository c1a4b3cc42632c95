use image::codecs::png::PngEncoder;
use image::codecs::webp::WebPEncoder;
use image::{GrayImage, ImageEncoder, RgbaImage};

use super::*;

const PLACE: &[u8] = b"51.5N 0.1W";

/// Red on the left, and blue on the right.
fn flag(width: u32, height: u32) -> DynamicImage {
    RgbImage::from_fn(width, height, |x, _| Rgb(if x < width / 2 { [255, 0, 0] } else { [0, 0, 255] })).into()
}

fn saved(picture: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// As a phone that was held upright saves it: on its side, and saying where it was.
fn photograph(mut encoder: impl ImageEncoder) {
    let turned = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    encoder.set_exif_metadata([turned, PLACE].concat()).unwrap();
    flag(64, 32).write_with_encoder(encoder).unwrap();
}

fn photographs() -> [Vec<u8>; 3] {
    let [mut jpeg, mut png, mut webp] = [const { Vec::new() }; 3];
    photograph(JpegEncoder::new(&mut jpeg));
    photograph(PngEncoder::new(&mut png));
    photograph(WebPEncoder::new_lossless(&mut webp));
    [jpeg, png, webp]
}

/// Which of red, green and blue are lit.
fn colour_at(prepared: &Prepared, x: u32, y: u32) -> [bool; 3] {
    image::load_from_memory(&prepared.jpeg).unwrap().into_rgb8().get_pixel(x, y).0.map(|light| light > 128)
}

#[track_caller]
fn assert_refused<T>(outcome: Result<T>, kind: Kind, cause: &str) {
    let error = outcome.err().unwrap();
    assert!(error.kind == kind && error.detail.contains(cause), "{error:?}");
}

#[test]
fn each_format_is_turned_upright_and_loses_its_metadata() {
    let says_where = |file: &[u8]| file.windows(PLACE.len()).any(|part| part == PLACE);
    for upload in photographs() {
        let prepared = prepare(&upload).unwrap();
        assert_eq!(check_prepared(&prepared.jpeg).unwrap(), (32, 64));
        assert_eq!(colour_at(&prepared, 16, 8), [true, false, false]);
        assert_eq!(colour_at(&prepared, 16, 56), [false, false, true]);
        assert!(says_where(&upload) && !says_where(&prepared.jpeg));
    }
}

#[test]
fn a_large_picture_is_scaled_down_and_a_small_one_is_not_scaled_up() {
    for (sent, kept) in
        [((3000, 30), (2000, 20)), ((40, 8000), (10, 2000)), ((9000, 1), (2000, 1)), ((1, 1), (1, 1))]
    {
        let prepared = prepare(&saved(&flag(sent.0, sent.1), ImageFormat::Png)).unwrap();
        assert_eq!((prepared.width, prepared.height), kept);
    }
}

#[test]
fn a_clear_background_becomes_white() {
    let lines = RgbaImage::from_fn(32, 32, |x, _| Rgba([0, 0, 0, if x < 16 { 0 } else { 255 }]));
    let prepared = prepare(&saved(&lines.into(), ImageFormat::Png)).unwrap();
    assert_eq!([4, 28].map(|x| colour_at(&prepared, x, 16)), [[true; 3], [false; 3]]);
}

#[test]
fn grey_and_sixteen_bit_pictures_are_taken() {
    for picture in [GrayImage::new(8, 8).into(), flag(8, 8).into_rgba16().into()] {
        assert_eq!(
            check_prepared(&prepare(&saved(&picture, ImageFormat::Png)).unwrap().jpeg).unwrap(),
            (8, 8)
        );
    }
}

#[test]
fn too_many_pixels_are_refused_from_the_header() {
    let claiming = |width: u16, height: u16| {
        let mut file = saved(&flag(8, 8), ImageFormat::Jpeg);
        let frame = file.windows(2).position(|pair| pair == [0xFF, 0xC0]).unwrap();
        file[frame + 5..frame + 9].copy_from_slice(&[height.to_be_bytes(), width.to_be_bytes()].concat());
        file
    };
    check_header(&claiming(8000, 5000)).unwrap();
    assert_refused(check_header(&claiming(8000, 5001)), Kind::TooLarge, "8000 × 5001 pixels");
    assert_refused(check_header(&vec![0; (5 << 20) + 1]), Kind::TooLarge, "5 MB");
}

#[test]
fn other_files_and_damaged_ones_are_refused() {
    for other in [&b""[..], b"GIF89a\x01\0\x01\0", b"<svg onload='alert(1)'/>", b"%PDF-1.7"] {
        assert_refused(prepare(other), Kind::Invalid, "not a PNG, JPEG or WebP");
    }
    for format in [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::WebP] {
        let whole = saved(&flag(64, 64), format);
        for length in [16, whole.len() / 2, whole.len() - 24] {
            assert_refused(prepare(&whole[..length]), Kind::Invalid, "damaged or cut short");
        }
    }
}

#[test]
fn an_archive_can_bring_only_what_an_upload_would_leave() {
    let plain = prepare(&saved(&flag(16, 16), ImageFormat::Png)).unwrap().jpeg;
    let commented = [&plain[..2], b"\xFF\xFE\0\x04hi", &plain[2..]].concat();
    let followed = [&plain[..], b"more\xFF\xD9"].concat();
    for other in
        photographs().into_iter().chain([commented, followed, saved(&flag(2001, 8), ImageFormat::Jpeg)])
    {
        assert_refused(check_prepared(&other), Kind::Invalid, "plain JPEG");
    }
}
