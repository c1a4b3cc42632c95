//! The Caddyfile in the manual, with a real Caddy in front of the program.

use std::net::TcpListener;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use crate::support::*;

struct Caddy {
    process: Child,
    _home: TempDir,
}

impl Caddy {
    /// The manual's file, but on loopback and with a certificate of Caddy's own making.
    fn start(port: u16, server: &Server) -> Self {
        let manual = include_str!("../../docs/online.md");
        let site = manual.split("```caddyfile").nth(1).unwrap().split("```").next().unwrap().trim();
        assert_eq!(site.lines().count(), 3);
        let site = site.replace("events.example.org", &format!("localhost:{port}"));
        let site = site.replace("127.0.0.1:8080", server.origin.trim_start_matches("http://"));
        let options = "admin off\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1";
        let home = tempfile::tempdir().unwrap();
        std::fs::write(home.path().join("Caddyfile"), format!("{{\n{options}\n}}\n{site}\n")).unwrap();
        let mut command = Command::new("caddy");
        command.arg("run").current_dir(home.path()).stderr(Stdio::null());
        command.env("XDG_DATA_HOME", home.path()).env("XDG_CONFIG_HOME", home.path());
        Self { process: command.spawn().expect("Caddy is missing: run scripts/test"), _home: home }
    }
}

impl Drop for Caddy {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[tokio::test]
async fn signing_in_links_and_live_pages_work_over_https() {
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let origin = format!("https://localhost:{port}");
    let event =
        Event::on(Server::start_with(&["--public-url", &origin, "--behind-proxy"]).await, json!({}), "AB")
            .await;
    let _caddy = Caddy::start(port, &event.server);
    let browser = Browser::start().await;
    let desk = browser.laptop("about:blank").await;
    eventually("Caddy has its certificate", async || desk.reaches(&format!("{origin}/e/trial/desk")).await)
        .await;
    desk.fill("Email", ORGANISER).await.fill("Password", PASSWORD).await.press("Sign in").await;

    let phone = browser.phone(&format!("{origin}/p/{}", event.token("A"))).await;
    phone.sees("Your table will appear here").await;
    desk.press("Draw round 1").await.press("Publish round 1").await;
    phone.sees("against B").await;
    phone.fill("A", "7").await.fill("B", "3").await.press("Report the result").await;
    desk.sees("reported").await.press("Players").await.press("A").await.sees(&format!("{origin}/p/")).await;
    assert_eq!(
        phone.read("[location.protocol, performance.getEntries()[0].nextHopProtocol]").await,
        json!(["https:", "h2"])
    );

    let computer = phone.fetch(&format!("{origin}/computer")).await;
    assert_has(String::from_utf8(computer).unwrap(), "There is no page at this address");
}
