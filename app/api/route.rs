//! One route: a handler, and all that the OpenAPI document says of it.

use actix_web::http::Method;
use actix_web::{FromRequest, Handler, HttpRequest, web};
use schemars::{Schema, SchemaGenerator};

use super::answer::Answer;
use crate::actions::App;
use crate::actions::access::{Caller, Captain, Organiser, Participant, Staff, Visit};
use crate::actions::seasons::{SeasonOwner, Steward};
use crate::http::downloads::SharedDocuments;
use crate::http::{Address, EventSlug, Id, Number, PictureId, Query, RulesetId, SeasonSlug, Token};
use crate::site::Origin;

pub type Describe = fn(&mut SchemaGenerator) -> Schema;

pub struct Section {
    pub title: &'static str,
    pub routes: Vec<Route>,
}

pub struct Route {
    pub method: &'static str,
    /// Under [`ROOT`](super::ROOT).
    pub path: &'static str,
    pub handler: actix_web::Route,
    pub access: Access,
    pub summary: &'static str,
    pub query: &'static [Parameter],
    pub body: Content,
    pub reply: Reply,
}

/// A route that cannot be listed until it says who may call it, and what for.
pub struct Undescribed(Route);

#[derive(Clone, Copy)]
pub enum Content {
    None,
    Json(Describe),
    /// With its media type.
    File(&'static str),
}

#[derive(Clone, Copy)]
pub struct Reply {
    pub status: u16,
    pub content: Content,
}

/// Who may call a route. It is the handler's arguments that enforce this.
#[derive(Clone, Copy)]
pub enum Access {
    Anyone,
    Account,
    Keeper,
    SeasonOwner,
    SeasonOrganisers,
    Owner,
    Organisers,
    Umpires,
    Checkers,
    AllStaff,
    Player,
    Captain,
    CaptainsOrUmpires,
    PlayersOrUmpires,
    PlayerOrCheckers,
    PlayerOrStaff,
    ListReaders,
    SignUpOrOrganisers,
    SignUp,
    Invited,
}

/// A field of the query string.
pub struct Parameter {
    pub name: &'static str,
    pub schema: Describe,
    pub about: &'static str,
    pub is_required: bool,
}

/// A handler's argument, or all of them together.
pub trait Argument {
    const BODY: Content = Content::None;
}

pub fn route<H, A>(method: &'static str, path: &'static str, handler: H) -> Undescribed
where
    H: Handler<A, Output: Answer>,
    A: Argument + FromRequest + 'static,
{
    Undescribed(Route {
        method,
        path,
        handler: web::method(method.parse::<Method>().unwrap_or_default()).to(handler),
        access: Access::Anyone,
        summary: "",
        query: &[],
        body: A::BODY,
        reply: H::Output::REPLY,
    })
}

impl Undescribed {
    pub fn by(self, access: Access, summary: &'static str) -> Route {
        Route { access, summary, ..self.0 }
    }
}

impl Route {
    pub fn query(self, query: &'static [Parameter]) -> Self {
        Self { query, ..self }
    }

    /// For a body that the handler's arguments do not tell in full.
    pub fn reads(self, schema: Describe) -> Self {
        Self { body: Content::Json(schema), ..self }
    }

    /// For a download.
    pub fn gives(self, media_type: &'static str) -> Self {
        Self { reply: Reply { content: Content::File(media_type), ..self.reply }, ..self }
    }
}

impl Access {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Anyone => "Anyone",
            Self::Account => "Any organiser’s account",
            Self::Keeper => "Any organiser’s account; only for its own people",
            Self::SeasonOwner => "The season’s owner",
            Self::SeasonOrganisers => "The season’s owner, and those with whom it is shared",
            Self::Owner => "The event’s owner",
            Self::Organisers => "The event’s organisers",
            Self::Umpires => "The event’s organisers and umpires",
            Self::Checkers => "The event’s organisers and list checkers",
            Self::AllStaff => "The event’s staff",
            Self::Player => "A player, for themselves",
            Self::Captain => "A team’s captain, or either partner of a pair",
            Self::CaptainsOrUmpires => "The match’s captains, and the event’s organisers and umpires",
            Self::SignUp => "Anyone; sign-up must be open",
            Self::Invited => "Anyone; they need the team’s link",
            Self::PlayersOrUmpires => "The game’s players, and the event’s organisers and umpires",
            Self::PlayerOrCheckers => "The army’s player, and the event’s organisers and list checkers",
            Self::PlayerOrStaff => "The army’s player, and the event’s staff",
            Self::ListReaders => "The army’s player, and the event’s staff; anyone, once lists are revealed",
            Self::SignUpOrOrganisers => "The event’s organisers; anyone with no token, while sign-up is open",
        }
    }

    pub fn needs_token(self) -> bool {
        !matches!(
            self,
            Self::Anyone | Self::ListReaders | Self::SignUpOrOrganisers | Self::SignUp | Self::Invited
        )
    }
}

impl Parameter {
    pub const fn of<T: schemars::JsonSchema>(name: &'static str, about: &'static str) -> Self {
        Self { name, schema: SchemaGenerator::subschema_for::<T>, about, is_required: false }
    }

    pub const fn required(self) -> Self {
        Self { is_required: true, ..self }
    }
}

impl Content {
    const fn or(self, other: Self) -> Self {
        if matches!(self, Self::None) { other } else { self }
    }
}

macro_rules! not_bodies {
    ($($argument:ty),*) => {$(impl Argument for $argument {})*};
}

macro_rules! argument_lists {
    ($(($($argument:ident),*))*) => {$(
        impl<$($argument: Argument),*> Argument for ($($argument,)*) {
            const BODY: Content = Content::None$(.or($argument::BODY))*;
        }
    )*};
}

not_bodies!(Address, App, Caller, Id, Number, Organiser, Origin, Participant, Query, RulesetId, Visit);
not_bodies!(
    Captain,
    EventSlug,
    HttpRequest,
    PictureId,
    SeasonOwner,
    SeasonSlug,
    SharedDocuments,
    Steward,
    Token
);
impl<D> Argument for Staff<D> {}
argument_lists!(()(A)(A, B)(A, B, C)(A, B, C, D)(A, B, C, D, E));
