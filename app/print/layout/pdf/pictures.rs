//! Pictures in a PDF file, which takes a JPEG as it is.

use std::collections::BTreeMap;

use printpdf::{
    DictItem, ExternalStream, ExternalXObject, Op, PdfDocument, Pt, XObject, XObjectId, XObjectTransform,
};

use crate::print::layout::canvas::{Area, Canvas, Jpeg, Point, Shape};

/// Fills `area`, whose bottom left corner is at this point of the page.
pub fn draw(picture: &Jpeg, (x, y): Point, area: Area) -> Op {
    let transform: XObjectTransform = XObjectTransform {
        translate_x: Some(Pt(x)),
        translate_y: Some(Pt(y)),
        scale_x: Some(area.width),
        scale_y: Some(area.height),
        ..XObjectTransform::default()
    };
    Op::UseXobject { id: XObjectId(picture.name.clone()), transform }
}

/// Adds every picture that is on `canvas` to the file.
pub fn embed(document: &mut PdfDocument, canvas: &Canvas) {
    for shape in &canvas.shapes {
        if let Shape::Picture(_, picture) = shape {
            document.resources.xobjects.map.insert(XObjectId(picture.name.clone()), object(picture));
        }
    }
    for (_, piece) in &canvas.pieces {
        embed(document, piece);
    }
}

fn object(picture: &Jpeg) -> XObject {
    let name = |name: &str| DictItem::Name(name.into());
    let entries: [(&str, DictItem); 7] = [
        ("Type", name("XObject")),
        ("Subtype", name("Image")),
        ("Filter", name("DCTDecode")),
        ("ColorSpace", name("DeviceRGB")),
        ("BitsPerComponent", DictItem::Int(8)),
        ("Width", DictItem::Int(picture.width.into())),
        ("Height", DictItem::Int(picture.height.into())),
    ];
    let dict: BTreeMap<String, DictItem> = entries.map(|(key, value)| (key.to_owned(), value)).into();
    let stream: ExternalStream = ExternalStream { dict, content: picture.content.to_vec(), compress: false };
    // Given no size, printpdf leaves it one point square for `draw` to scale.
    XObject::External(ExternalXObject { stream, width: None, height: None, dpi: None })
}
