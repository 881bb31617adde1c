use std::env;
use std::num::NonZero;
use std::time::Duration;

use anyhow::ensure;
use serde_json::json;
use ureq::http::Response;
use ureq::{Agent, Body};

use super::record::{FRESH_KEY, GameServerRecord, INVITE_KEY, PlayerCounter};
use crate::dedicated::config::{BadInput, Config};

const PORT_VARIABLE: &str = "AGONES_SDK_HTTP_PORT";
const DEFAULT_PORT: u16 = 9358;
/// For a whole call, so that a sidecar that hangs delays a health ping only briefly.
const TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, PartialEq)]
pub enum SdkCall {
    Health,
    Ready,
    Allocate,
    Shutdown,
    Invite(String),
    /// The invite that shows has not been given to any squad.
    InviteIsFresh,
    Count(PlayerCounter),
}

impl SdkCall {
    pub fn path(&self) -> &'static str {
        match self {
            SdkCall::Health => "/health",
            SdkCall::Ready => "/ready",
            SdkCall::Allocate => "/allocate",
            SdkCall::Shutdown => "/shutdown",
            SdkCall::Invite(_) => "/metadata/annotation",
            SdkCall::InviteIsFresh => "/metadata/label",
            SdkCall::Count(_) => "/v1beta1/counters/players",
        }
    }
}

pub struct Sidecar {
    http: Agent,
    origin: String,
}

impl Sidecar {
    /// Sends nothing yet.
    pub fn if_wanted(config: &Config) -> Result<Option<Sidecar>, BadInput> {
        (config.agones == Some(true)).then(Sidecar::from_environment).transpose()
    }

    fn from_environment() -> Result<Sidecar, BadInput> {
        let given = env::var_os(PORT_VARIABLE).filter(|text| !text.is_empty());
        let port = given.map_or(Ok(DEFAULT_PORT), |text| {
            text.to_string_lossy().trim().parse().map(NonZero::get).map_err(|_| {
                BadInput(format!("{PORT_VARIABLE} is {text:?}; expected a port from 1 to 65535"))
            })
        })?;
        // Neither a proxy variable nor a redirect may lead a call away from loopback.
        let config =
            Agent::config_builder().proxy(None).max_redirects(0).http_status_as_error(false);
        let http = config.timeout_global(Some(TIMEOUT)).build().new_agent();
        Ok(Sidecar { http, origin: format!("http://127.0.0.1:{port}") })
    }

    pub(super) fn record(&self) -> anyhow::Result<GameServerRecord> {
        let response = self.http.get(format!("{}/gameserver", self.origin)).call()?;
        Ok(GameServerRecord(serde_json::from_str(&body_of(response)?)?))
    }

    pub(super) fn call(&self, call: &SdkCall) -> anyhow::Result<()> {
        let url = format!("{}{}", self.origin, call.path());
        let (request, body) = match call {
            SdkCall::Health | SdkCall::Ready | SdkCall::Allocate | SdkCall::Shutdown => {
                (self.http.post(url), json!({}))
            }
            SdkCall::Invite(invite) => {
                (self.http.put(url), json!({ "key": INVITE_KEY, "value": invite }))
            }
            SdkCall::InviteIsFresh => {
                (self.http.put(url), json!({ "key": FRESH_KEY, "value": "true" }))
            }
            // The API spells 64-bit numbers as strings.
            SdkCall::Count(PlayerCounter { count, capacity }) => (
                self.http.patch(url),
                json!({ "count": count.to_string(), "capacity": capacity.to_string() }),
            ),
        };
        body_of(request.send_json(body)?).map(drop)
    }
}

/// The API gives the cause of a failure only in the body.
fn body_of(mut response: Response<Body>) -> anyhow::Result<String> {
    let (status, body) = (response.status(), response.body_mut().read_to_string()?);
    ensure!(status.is_success(), "{status}: {:.300}", body.escape_debug().to_string());
    Ok(body)
}
