//! axe-core, run in a page.

use chromiumoxide::cdp::browser_protocol::emulation::{MediaFeature, SetEmulatedMediaParams};
use chromiumoxide::cdp::js_protocol::runtime::EvaluateParams;

use super::Tab;

const AXE: &str = include_str!("vendor/axe.min.js");
const CHECK: &str = r#"axe.run({preload: false, resultTypes: ["violations"]}).then(({violations}) => violations.map(
    ({id, help, nodes}) => `${location.pathname}: ${id}: ${help}: ${nodes.slice(0, 3).map(({html}) => html.slice(0, 150)).join(" | ")}`))"#;

impl Tab {
    /// What all of axe-core's usual rules find on this page: those for WCAG A and AA, and its best practices.
    pub async fn barriers(&self) -> Vec<String> {
        self.until("a page", "return true".to_owned()).await;
        self.0.evaluate_expression(format!("{AXE}; 0")).await.unwrap();
        let check = EvaluateParams::builder().expression(CHECK).await_promise(true).return_by_value(true);
        self.0.evaluate_expression(check.build().unwrap()).await.unwrap().into_value().unwrap()
    }

    pub async fn prefer_dark(&self) {
        let dark =
            SetEmulatedMediaParams::builder().feature(MediaFeature::new("prefers-color-scheme", "dark"));
        self.0.execute(dark.build()).await.unwrap();
    }
}
