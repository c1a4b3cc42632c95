//! `adjutant serve` and `adjutant demo`.

use std::net::{Ipv4Addr, SocketAddr, TcpListener};

use anyhow::Context;
use clap::Args;
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use super::{Storage, say, with_app};
use crate::actions::accounts;
use crate::mail::Mailer;
use crate::server::Service;
use crate::site::Site;
use crate::{demo, server};

#[derive(Args)]
pub struct Options {
    /// The address to listen on [default: 127.0.0.1:8080]
    #[arg(long, value_name = "ADDR")]
    bind: Option<String>,
    /// Listen for the phones in the hall, and print the address that they should open
    #[arg(long)]
    lan: bool,
    /// The address that links should use, such as https://events.example.org
    #[arg(long, env = "ADJUTANT_PUBLIC_URL", value_name = "URL")]
    public_url: Option<String>,
    /// Take visitors' addresses from the X-Forwarded-For header of a reverse proxy
    #[arg(long, env = "ADJUTANT_BEHIND_PROXY", value_parser = clap::builder::FalseyValueParser::new())]
    behind_proxy: bool,
    /// A mail server for links and notices, such as smtps://user:password@mail.example.org
    #[arg(long, env = "ADJUTANT_SMTP_URL", hide_env_values = true, value_name = "URL")]
    smtp_url: Option<String>,
    /// The address that mail comes from
    #[arg(long, env = "ADJUTANT_MAIL_FROM", value_name = "ADDRESS")]
    mail_from: Option<String>,
}

impl Options {
    /// Takes from `earlier`, the flags before the command, whatever is not set here.
    pub fn or(self, earlier: Self) -> Self {
        Self {
            bind: self.bind.or(earlier.bind),
            lan: self.lan || earlier.lan,
            public_url: self.public_url.or(earlier.public_url),
            behind_proxy: self.behind_proxy || earlier.behind_proxy,
            smtp_url: self.smtp_url.or(earlier.smtp_url),
            mail_from: self.mail_from.or(earlier.mail_from),
        }
    }

    fn listen(&self, is_demo: bool) -> anyhow::Result<(TcpListener, Site)> {
        let host = if self.lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
        let address =
            self.bind.clone().unwrap_or_else(|| SocketAddr::from((host, server::USUAL_PORT)).to_string());
        let listener = server::listen(&address).with_context(|| {
            format!("cannot listen on {address}. If another program is using it, choose another: --bind {host}:8081")
        })?;
        let public_url = self.public_url.as_deref().filter(|url| !url.is_empty());
        let site = Site::new(listener.local_addr()?, public_url, self.behind_proxy, is_demo)?;
        anyhow::ensure!(
            !self.lan || !site.listens_on.ip().is_loopback(),
            "no phone can reach {address}. With --lan, give only the port: --bind 0.0.0.0:{}",
            site.listens_on.port()
        );
        Ok((listener, site))
    }

    fn mailer(&self, site: &Site) -> anyhow::Result<Option<Mailer>> {
        let Some(url) = self.smtp_url.as_deref().filter(|url| !url.is_empty()) else { return Ok(None) };
        let mailer = Mailer::new(url, self.mail_from.as_deref(), site.clone())?;
        anyhow::ensure!(
            site.public_origin.is_some() || self.lan,
            "links in mail need an address that players can open. Add --public-url https://events.example.org \
             (or set ADJUTANT_PUBLIC_URL), or --lan if they will open them only in the hall"
        );
        Ok(Some(mailer))
    }

    fn announce(&self, site: &Site) {
        say(&format!("\nAdjutant is at {}  (Ctrl-C stops it)", site.local_origin()));
        if site.public_origin.is_some() {
            say(&format!("It listens on http://{}", site.listens_on));
        }
        if !self.lan {
            return;
        }
        let own = site.own_addresses();
        let Some(likeliest) = own.first() else {
            return say("\nThis computer is on no network yet. Join the hall’s wifi, or start a hotspot.");
        };
        let origin = if site.public_origin.is_some() { likeliest.url.clone() } else { site.origin().url };
        say(&format!("\nPhones on the same network open {origin}\n"));
        if let Ok(code) = QrCode::new(&origin) {
            say(&code.render::<Dense1x2>().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build());
        }
        for other in own.iter().filter(|other| other.url != origin) {
            say(&format!("If that does not work, try {}  {}", other.url, other.interface));
        }
    }
}

pub async fn events(storage: &Storage, options: Options) -> anyhow::Result<()> {
    let stop = server::stop_signal()?;
    let (listener, site) = options.listen(false)?;
    let site = site.with_data_dir(storage.data_dir().ok());
    let mailer = options.mailer(&site)?;
    with_app(storage, async |app| {
        app.set_mailer(mailer);
        options.announce(&site);
        if let Some(token) = accounts::first_run_token(&app).await? {
            say(&format!(
                "\nTo make the first organiser’s account, open\n  {}/setup/{token}",
                site.local_origin()
            ));
        }
        Service::new(app, site).run(listener, stop).await
    })
    .await
}

pub async fn demo(storage: &Storage, options: Options) -> anyhow::Result<()> {
    let stop = server::stop_signal()?;
    let (listener, site) = options.listen(true)?;
    let folder = demo::folder(&storage.data_dir()?);
    let site = site.with_data_dir(Some(folder.clone()));
    with_app(&Storage::built_in(folder.clone()), async |app| {
        demo::load_once(&app, &folder).await?;
        options.announce(&site);
        let origin = site.local_origin();
        say(&format!("\nEnter as the organiser:  {origin}/demo/organiser\nEnter as a player:       {origin}/demo/player\nOr as a team’s captain:  {origin}/demo/captain"));
        Service::new(app, site).run(listener, stop).await
    })
    .await
}
