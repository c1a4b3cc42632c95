//! What a live page listens to.

use std::time::Duration;

pub struct Stream(reqwest::Response);

impl Stream {
    pub async fn open(origin: &str, query: &str, token: &str) -> Self {
        let http = reqwest::Client::builder().no_proxy().build().unwrap();
        let request = http.get(format!("{origin}/api/v1/events/trial/live?{query}"));
        Self(request.bearer_auth(token).send().await.unwrap().error_for_status().unwrap())
    }

    /// Waits for the next change. `false` if the stream ends first.
    pub async fn changed(&mut self) -> bool {
        let next = async {
            while let Ok(Some(chunk)) = self.0.chunk().await {
                if String::from_utf8_lossy(&chunk).contains("changed") {
                    return true;
                }
            }
            false
        };
        tokio::time::timeout(Duration::from_secs(60), next).await.expect("the stream neither spoke nor ended")
    }
}
