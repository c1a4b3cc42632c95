//! The cookies that the pages set.

use actix_web::cookie::time::Duration;
use actix_web::cookie::{Cookie, SameSite};
use actix_web::{HttpRequest, HttpResponse};

use crate::http;
use crate::site::Site;

pub const SIGN_IN: &str = "adjutant_sign_in";
/// Sent only to its own event's pages, so one phone can play in several.
pub const PLAYER: &str = "adjutant_player";
/// Opens "This computer".
pub const COMPUTER: &str = "adjutant_computer";
pub const FORM_TOKEN: &str = "adjutant_form";
pub const NOTICE: &str = "adjutant_notice";

pub fn read(request: &HttpRequest, name: &str) -> Option<String> {
    request.cookie(name).map(|cookie| cookie.value().to_owned()).filter(|value| !value.is_empty())
}

/// Sets a cookie that lasts for `days`. With none, it removes the cookie.
pub fn set(
    request: &HttpRequest,
    response: &mut HttpResponse,
    name: &str,
    value: &str,
    path: &str,
    days: i64,
) {
    let cookie = Cookie::build(name, value)
        .path(path)
        .http_only(true)
        .same_site(SameSite::Lax)
        .secure(http::shared::<Site>(request).is_ok_and(|site| site.is_https(request)))
        .max_age(Duration::days(days))
        .finish();
    if let Err(error) = response.add_cookie(&cookie) {
        tracing::error!("could not set the cookie {name}: {error}");
    }
}

pub fn remove(request: &HttpRequest, response: &mut HttpResponse, name: &str, path: &str) {
    set(request, response, name, "", path, 0);
}
