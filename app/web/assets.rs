//! Styles, scripts and pictures, compiled in.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use actix_web::http::header::CACHE_CONTROL;
use actix_web::web::Path;
use actix_web::{HttpRequest, HttpResponse};
use flate2::Compression;

use crate::http::gzip;

pub const STYLES: &str = concat!(
    include_str!("../../assets/web/theme.css"),
    include_str!("../../assets/web/layout.css"),
    include_str!("../../assets/web/forms.css"),
    include_str!("../../assets/web/games.css"),
    include_str!("../../assets/web/hall.css"),
    include_str!("../../assets/web/scoring.css"),
    include_str!("../../assets/web/stages.css"),
    include_str!("../../assets/web/teams.css"),
    include_str!("../../assets/web/missions.css"),
    include_str!("../../assets/web/terrain.css"),
    include_str!("../../assets/web/entries.css"),
    include_str!("../../assets/web/publishing.css"),
    include_str!("../../assets/web/club.css"),
    include_str!("../../assets/web/api.css"),
    include_str!("../../assets/web/odds.css"),
    include_str!("../../assets/web/lists.css"),
);

const SCRIPTS: &str = concat!(
    include_str!("../../assets/web/vendor/idiomorph.min.js"),
    ";\n",
    include_str!("../../assets/web/network.js"),
    include_str!("../../assets/web/device.js"),
    include_str!("../../assets/web/status.js"),
    include_str!("../../assets/web/forms.js"),
    include_str!("../../assets/web/live.js"),
    include_str!("../../assets/web/drafts.js"),
    include_str!("../../assets/web/outbox.js"),
    include_str!("../../assets/web/backlogs.js"),
    include_str!("../../assets/web/sheet.js"),
    include_str!("../../assets/web/trial.js"),
    include_str!("../../assets/web/odds.js"),
    include_str!("../../assets/web/slips.js"),
    include_str!("../../assets/web/hall.js"),
    include_str!("../../assets/web/ticks.js"),
    include_str!("../../assets/web/copy.js"),
);

/// In a block, so that its names stay its own.
const BUILDER_SCRIPTS: &str = concat!(
    "\"use strict\";\n{\n",
    include_str!("../../assets/web/builder-morph.js"),
    include_str!("../../assets/web/builder-places.js"),
    include_str!("../../assets/web/builder-queue.js"),
    include_str!("../../assets/web/lists.js"),
    "}\n",
);

const MAP_SCRIPT: &str =
    concat!("\"use strict\";\n{\n", include_str!("../../assets/web/map-editor.js"), "}\n");

/// Name, type and content.
const ASSETS: [(&str, &str, &str); 5] = [
    ("adjutant.css", "text/css; charset=utf-8", STYLES),
    ("adjutant.js", "text/javascript; charset=utf-8", SCRIPTS),
    ("lists.js", "text/javascript; charset=utf-8", BUILDER_SCRIPTS),
    ("map.js", "text/javascript; charset=utf-8", MAP_SCRIPT),
    ("icon.svg", "image/svg+xml", include_str!("../../assets/web/icon.svg")),
];

/// Goes in each asset's URL, so that browsers can keep one for ever and still see an upgrade.
pub static FINGERPRINT: LazyLock<String> = LazyLock::new(|| {
    let mut hasher = DefaultHasher::new();
    ASSETS.hash(&mut hasher);
    format!("{:x}", hasher.finish())
});

static COMPRESSED: LazyLock<[Option<Vec<u8>>; ASSETS.len()]> =
    LazyLock::new(|| ASSETS.map(|(_, _, content)| gzip::whole(content.as_bytes(), Compression::best()).ok()));

pub async fn serve(name: Path<String>, request: HttpRequest) -> HttpResponse {
    let Some(index) = ASSETS.iter().position(|(known, ..)| known == &name.as_str()) else {
        return HttpResponse::NotFound().finish();
    };
    let (_, kind, content) = ASSETS[index];
    let mut response = HttpResponse::Ok();
    response.content_type(kind).insert_header((CACHE_CONTROL, "public, max-age=31536000, immutable"));
    let Some(file) = gzip::is_accepted(&request).then(|| COMPRESSED[index].as_deref()).flatten() else {
        return response.body(content);
    };
    let mut response: HttpResponse = response.body(file);
    gzip::declare(response.head_mut());
    response
}
