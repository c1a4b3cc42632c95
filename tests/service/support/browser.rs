//! A real Chromium.

use std::time::{Duration, Instant};

use chromiumoxide::BrowserConfig;
use chromiumoxide::cdp::browser_protocol::emulation::SetDeviceMetricsOverrideParams;
use chromiumoxide::cdp::browser_protocol::input::{DispatchKeyEventParams, DispatchKeyEventType};
use chromiumoxide::cdp::browser_protocol::network::{
    EmulateNetworkConditionsByRuleParams, NetworkConditions, OverrideNetworkStateParams,
};
use chromiumoxide::cdp::browser_protocol::page::ReloadParams;
use chromiumoxide::cdp::browser_protocol::target::{CreateBrowserContextParams, CreateTargetParams};
use chromiumoxide::cdp::js_protocol::runtime::EvaluateParams;
use futures_util::StreamExt;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{ORGANISER, PASSWORD, Server, eventually, squeeze};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Finds what a person would: something visible, by its words.
const FINDERS: &str = r#"
    const words = (element) => element.textContent.replace(/\s+/g, " ").trim();
    const visible = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
    const control = (label) => visible("a, button, summary").find((one) => [words(one), one.ariaLabel, one.title].includes(label));
    const field = (label, nth) => visible("label").filter((one) => one.querySelector("span")?.firstChild?.textContent.trim() === label)[nth]?.control;
"#;

/// Marks the page, to tell it from the next: a refused form replaces only the main part, and Back may revive a page.
const LEAVE: &str = r#"
    const left = document.querySelector("main") ?? document.body;
    left.isLeft = true;
    addEventListener("pagehide", () => (left.isLeft = false));
"#;

pub struct Browser {
    chromium: chromiumoxide::Browser,
    _profile: TempDir,
}

/// One person's device, with cookies of its own.
pub struct Tab(pub(super) chromiumoxide::Page);

impl Browser {
    pub async fn start() -> Self {
        let profile = tempfile::tempdir().unwrap();
        let mut config = BrowserConfig::builder()
            .new_headless_mode()
            .user_data_dir(profile.path())
            .launch_timeout(PATIENCE);
        config = config.args(["disable-gpu", "disable-quic", "disable-component-update", "no-proxy-server"]);
        if nix::unistd::geteuid().is_root() {
            config = config.no_sandbox();
        }
        let config = config.request_timeout(PATIENCE).build().expect("Chromium is missing: run scripts/test");
        let (chromium, mut messages) = chromiumoxide::Browser::launch(config).await.unwrap();
        tokio::spawn(async move { while messages.next().await.is_some() {} });
        Self { chromium, _profile: profile }
    }

    pub async fn laptop(&self, url: &str) -> Tab {
        self.open(url, 1280, false).await
    }

    /// A laptop on which the organiser has signed in, at `path`.
    pub async fn signed_in(&self, server: &Server, path: &str) -> Tab {
        let desk = self.laptop(&format!("{}{path}", server.origin)).await;
        desk.fill("Email", ORGANISER).await.fill("Password", PASSWORD).await.press("Sign in").await;
        desk
    }

    /// A phone that has signed up at the link on the desk's Players page.
    pub async fn signed_up(&self, desk: &Tab, name: &str) -> Tab {
        let phone = self.phone(&desk.all(".link").await.remove(0)).await;
        phone.fill("Name", name).await.press("Sign up").await.sees("You are entered").await;
        phone
    }

    pub async fn phone(&self, url: &str) -> Tab {
        self.open(url, 375, true).await
    }

    async fn open(&self, url: &str, width: i64, is_mobile: bool) -> Tab {
        let context =
            self.chromium.create_browser_context(CreateBrowserContextParams::default()).await.unwrap();
        let target =
            CreateTargetParams::builder().url("about:blank").browser_context_id(context).build().unwrap();
        let page = self.chromium.new_page(target).await.unwrap();
        page.execute(SetDeviceMetricsOverrideParams::new(width, 800, 1.0, is_mobile)).await.unwrap();
        let tab = Tab(page);
        tab.go(url).await;
        tab
    }
}

impl Tab {
    pub async fn go(&self, url: &str) {
        self.0.goto(url).await.unwrap();
    }

    pub async fn reaches(&self, url: &str) -> bool {
        self.0.goto(url).await.is_ok()
    }

    /// Presses a link or a button, and waits for the page that it leads to.
    pub async fn press(&self, label: &str) -> &Self {
        self.until(
            label,
            format!(
                "const one = control({}); if (one) {{ {LEAVE} one.click(); return true; }}",
                json!(label)
            ),
        )
        .await;
        self.arrive().await
    }

    /// Offline, this ends on the browser's own error page.
    pub async fn reload(&self) -> &Self {
        self.until("a page", format!("{LEAVE} return true")).await;
        self.0.execute(ReloadParams::default()).await.unwrap();
        self.arrive().await
    }

    pub async fn back(&self) -> &Self {
        self.until("a page", format!("{LEAVE} history.back(); return true")).await;
        self.arrive().await
    }

    async fn arrive(&self) -> &Self {
        self.until(
            "the next page",
            "return !(document.querySelector('main') ?? document.body).isLeft".to_owned(),
        )
        .await;
        self
    }

    /// Cuts this device's network, or brings it back.
    pub async fn set_offline(&self, is_offline: bool) -> &Self {
        let everything = NetworkConditions::new("", 0.0, -1.0, -1.0);
        self.0
            .execute(EmulateNetworkConditionsByRuleParams::new(is_offline, vec![everything]))
            .await
            .unwrap();
        self.0.execute(OverrideNetworkStateParams::new(is_offline, 0.0, -1.0, -1.0)).await.unwrap();
        self
    }

    pub async fn choose_file(&self, label: &str, name: &str, bytes: usize) -> &Self {
        let script = format!(
            r#"const one = field({}, 0), chosen = new DataTransfer();
            if (!one) return false;
            chosen.items.add(new File([new Uint8Array({bytes})], {}));
            one.files = chosen.files;
            for (const kind of ["input", "change"]) one.dispatchEvent(new Event(kind, {{bubbles: true}}));
            return true;"#,
            json!(label),
            json!(name)
        );
        self.until(label, script).await;
        self
    }

    /// Presses something that acts within the page.
    pub async fn tap(&self, label: &str) -> &Self {
        self.until(label, format!("const one = control({}); one?.click(); return !!one", json!(label))).await;
        self
    }

    /// Types into a field, ticks it, or picks the option that starts with `text`.
    pub async fn fill(&self, label: &str, text: &str) -> &Self {
        self.fill_nth(label, 0, text).await
    }

    pub async fn fill_nth(&self, label: &str, nth: usize, text: &str) -> &Self {
        let script = format!(
            r#"const one = field({}, {nth}), text = {};
            if (!one) return false;
            if (one.options) one.value = [...one.options].find((option) => option.value && words(option).startsWith(text)).value;
            else if (one.type === "checkbox" || one.type === "radio") one.checked = true;
            else one.value = text;
            for (const kind of ["input", "change"]) one.dispatchEvent(new Event(kind, {{bubbles: true}}));
            return true;"#,
            json!(label),
            json!(text)
        );
        self.until(label, script).await;
        self
    }

    /// Real key presses, to whatever has the focus. A new line is Enter.
    pub async fn type_keys(&self, keys: &str) {
        self.until("a field with the focus", "return document.activeElement.tagName === 'INPUT'".to_owned())
            .await;
        for key in keys.chars() {
            let (name, text) =
                if key == '\n' { ("Enter".to_owned(), "\r".to_owned()) } else { (key.into(), key.into()) };
            let press =
                DispatchKeyEventParams::builder().r#type(DispatchKeyEventType::KeyDown).key(name).text(text);
            self.0.execute(press.build().unwrap()).await.unwrap();
        }
    }

    /// Waits until the page shows `text`, and holds that it fits the screen's width.
    pub async fn sees(&self, text: &str) -> &Self {
        self.until(
            text,
            format!(r"return document.body.innerText.replace(/\s+/g, ' ').includes({})", json!(text)),
        )
        .await;
        let mut overflow = Value::Null;
        eventually("the page has loaded", async || {
            overflow = self
                .read("document.documentElement.scrollWidth - document.documentElement.clientWidth")
                .await;
            !overflow.is_null()
        })
        .await;
        assert_eq!(overflow, 0, "the page is wider than the screen: {}", self.text().await);
        self
    }

    pub async fn text(&self) -> String {
        squeeze(self.read("document.body.innerText").await.as_str().unwrap_or_default())
    }

    /// The text of each element that matches.
    pub async fn all(&self, selector: &str) -> Vec<String> {
        serde_json::from_value(self.read(&format!("visible({}).map(words)", json!(selector))).await).unwrap()
    }

    /// What each field that matches holds.
    pub async fn values(&self, selector: &str) -> Vec<String> {
        let script = format!("[...document.querySelectorAll({})].map((one) => one.value)", json!(selector));
        serde_json::from_value(self.read(&script).await).unwrap()
    }

    pub async fn read(&self, expression: &str) -> Value {
        self.run(&format!("return {expression}")).await
    }

    /// What a link leads to, with this tab's cookies.
    pub async fn fetch(&self, url: &str) -> Vec<u8> {
        let script = format!(
            "fetch({}).then((answer) => answer.arrayBuffer()).then((body) => [...new Uint8Array(body)])",
            json!(url)
        );
        let script = EvaluateParams::builder().expression(script).await_promise(true).return_by_value(true);
        self.0.evaluate_expression(script.build().unwrap()).await.unwrap().into_value().unwrap()
    }

    /// Null while a page is loading.
    async fn run(&self, script: &str) -> Value {
        let script = format!(
            "(() => {{ if (document.readyState !== 'complete') return null; {FINDERS} {script} }})()"
        );
        self.0
            .evaluate_expression(script)
            .await
            .ok()
            .and_then(|result| result.value().cloned())
            .unwrap_or_default()
    }

    pub(super) async fn until(&self, what: &str, script: String) {
        let deadline = Instant::now() + PATIENCE;
        while self.run(&script).await != true {
            assert!(Instant::now() < deadline, "never found {what:?} in: {}", self.text().await);
            tokio::time::sleep(Duration::from_millis(25)).await;
        }
    }
}
