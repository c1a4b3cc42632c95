//! Real input from a mouse, a finger and the arrow keys, which the browser aims as it would a person's.

use chromiumoxide::cdp::browser_protocol::emulation::SetTouchEmulationEnabledParams;
use chromiumoxide::cdp::browser_protocol::input::{
    DispatchKeyEventParams, DispatchKeyEventType, DispatchMouseEventParams, DispatchMouseEventType,
    DispatchTouchEventParams, DispatchTouchEventType, MouseButton, TouchPoint,
};
use serde_json::json;

use super::Tab;

/// Across and down.
type Place = [f64; 2];

impl Tab {
    /// Scrolls to a picture, and gives where on the screen some places of its own are.
    pub async fn places_in<const N: usize>(&self, svg: &str, places: [[i64; 2]; N]) -> [Place; N] {
        let svg = format!("document.querySelector({})", json!(svg));
        self.until(
            "the picture",
            format!("{svg}.scrollIntoView({{behavior: 'instant', block: 'center'}}); return true"),
        )
        .await;
        let script = format!(
            "{}.map(([x, y]) => new DOMPoint(x, y).matrixTransform({svg}.getScreenCTM())).map((at) => [at.x, at.y])",
            json!(places.as_slice())
        );
        serde_json::from_value::<Vec<Place>>(self.read(&script).await).unwrap().try_into().unwrap()
    }

    pub async fn drag_mouse(&self, [from, to]: [Place; 2]) -> &Self {
        use DispatchMouseEventType::{MouseMoved, MousePressed, MouseReleased};
        for (kind, [x, y]) in [(MousePressed, from), (MouseMoved, to), (MouseReleased, to)] {
            let event = DispatchMouseEventParams::builder().r#type(kind).x(x).y(y);
            self.0.execute(event.button(MouseButton::Left).click_count(1).build().unwrap()).await.unwrap();
        }
        self
    }

    /// Puts a finger down at the first place, and lifts it at the last.
    pub async fn touch(&self, path: &[Place]) -> &Self {
        use DispatchTouchEventType::{TouchEnd, TouchMove, TouchStart};
        self.0.execute(SetTouchEmulationEnabledParams::new(true)).await.unwrap();
        let moves = path[1..].iter().map(|place| (TouchMove, *place));
        for (kind, [x, y]) in
            [(TouchStart, path[0])].into_iter().chain(moves).chain([(TouchEnd, path[path.len() - 1])])
        {
            self.0.execute(DispatchTouchEventParams::new(kind, vec![TouchPoint::new(x, y)])).await.unwrap();
        }
        self
    }

    /// Gives an element the focus, and presses keys such as "ArrowLeft".
    pub async fn press_keys(&self, selector: &str, keys: &[&str]) -> &Self {
        self.until(selector, format!("document.querySelector({}).focus(); return true", json!(selector)))
            .await;
        for key in keys {
            let press = DispatchKeyEventParams::builder().r#type(DispatchKeyEventType::KeyDown).key(*key);
            self.0.execute(press.build().unwrap()).await.unwrap();
        }
        self
    }
}
