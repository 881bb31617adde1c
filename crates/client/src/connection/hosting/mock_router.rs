//! A router on loopback that answers a search and forwards ports, as far as a test can tell.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

const SERVICE: &str = "urn:schemas-upnp-org:service:WANIPConnection:1";
const MAPPING_ARGUMENTS: &str = "RemoteHost ExternalPort Protocol InternalPort InternalClient \
                                 Enabled PortMappingDescription LeaseDuration";

#[derive(Clone, Debug, PartialEq)]
pub struct Forward {
    pub to: String,
    pub lease_seconds: u32,
}

#[derive(Default)]
pub struct RouterSettings {
    pub outside_ip: &'static str,
    pub refuses: bool,
    pub allows_only_permanent: bool,
    /// By protocol and outside port, as in `UDP 7777`.
    pub forwards: BTreeMap<String, Forward>,
}

pub struct MockRouter {
    pub search_address: SocketAddr,
    settings: Arc<Mutex<RouterSettings>>,
}

impl MockRouter {
    pub fn start(settings: RouterSettings) -> MockRouter {
        MockRouter::start_with_idle_connections(0, settings)
    }

    /// It lists so many connections without an address before the one that works.
    pub fn start_with_idle_connections(idle: usize, settings: RouterSettings) -> MockRouter {
        let search = UdpSocket::bind("127.0.0.1:0").unwrap();
        let http = TcpListener::bind("127.0.0.1:0").unwrap();
        let found =
            format!("HTTP/1.1 200 OK\r\nLOCATION: http://{}/\r\n\r\n", http.local_addr().unwrap());
        let settings = Arc::new(Mutex::new(settings));
        let router = MockRouter { search_address: search.local_addr().unwrap(), settings };
        thread::spawn(move || {
            while let Ok((_, asker)) = search.recv_from(&mut [0; 1500]) {
                search.send_to(found.as_bytes(), asker).unwrap_or_default();
            }
        });
        let settings = router.settings.clone();
        thread::spawn(move || {
            http.incoming().flatten().for_each(|asker| serve(asker, idle, &settings))
        });
        router
    }

    /// While this is held, the router is found but answers no request about ports.
    pub fn settings(&self) -> MutexGuard<'_, RouterSettings> {
        self.settings.lock().unwrap()
    }
}

fn serve(mut asker: TcpStream, idle: usize, settings: &Mutex<RouterSettings>) {
    let mut reader = BufReader::new(&asker);
    let lines = reader.by_ref().lines().map_while(Result::ok);
    let head: Vec<_> =
        lines.take_while(|line| !line.is_empty()).map(|l| l.to_lowercase()).collect();
    let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut request = String::new();
    reader.take(length.unwrap_or(0)).read_to_string(&mut request).unwrap();

    let (status, body) = match head.first().and_then(|line| line.split(' ').nth(1)) {
        Some("/control") => soap_reply(settings.lock().unwrap().obey(&request)),
        Some("/idle") => soap_reply(RouterSettings::default().obey(&request)),
        Some("/actions") => (200, actions()),
        _ => (200, description(idle)),
    };
    let reply = format!("HTTP/1.1 {status} -\r\nContent-Length: {}\r\n\r\n{body}", body.len());
    asker.write_all(reply.as_bytes()).unwrap_or_default();
}

impl RouterSettings {
    /// The action and its results, or a UPnP error code.
    fn obey(&mut self, request: &str) -> Result<(&'static str, String), u16> {
        let argument = |name: &str| {
            let rest = request.split_once(&format!("<New{name}>")).unwrap().1;
            rest.split_once('<').unwrap().0
        };
        if request.contains("GetExternalIPAddress") {
            return Ok(("GetExternalIPAddress", tag("NewExternalIPAddress", self.outside_ip)));
        }
        let port = format!("{} {}", argument("Protocol"), argument("ExternalPort"));
        if request.contains("DeletePortMapping") {
            return self
                .forwards
                .remove(&port)
                .map(|_| ("DeletePortMapping", "".into()))
                .ok_or(714);
        }
        let to = format!("{}:{}", argument("InternalClient"), argument("InternalPort"));
        let lease_seconds = argument("LeaseDuration").parse().unwrap();
        if self.refuses {
            Err(606)
        } else if self.allows_only_permanent && lease_seconds != 0 {
            Err(725)
        } else if self.forwards.get(&port).is_some_and(|forward| forward.to != to) {
            Err(718)
        } else {
            self.forwards.insert(port, Forward { to, lease_seconds });
            Ok(("AddPortMapping", String::new()))
        }
    }
}

fn soap_reply(outcome: Result<(&str, String), u16>) -> (u16, String) {
    let (status, body) = match outcome {
        Ok((action, results)) => (200, tag(&format!("{action}Response"), results)),
        Err(code) => {
            let error = tag("errorCode", code) + &tag("errorDescription", "no");
            (500, tag("Fault", tag("detail", tag("UPnPError", error))))
        }
    };
    (status, tag("Envelope", tag("Body", body)))
}

fn description(idle: usize) -> String {
    let device = |control| {
        let urls = tag("SCPDURL", "/actions") + &tag("controlURL", control);
        tag("device", tag("serviceList", tag("service", tag("serviceType", SERVICE) + &urls)))
    };
    tag(
        "root",
        tag("device", tag("deviceList", device("/idle").repeat(idle) + &device("/control"))),
    )
}

fn actions() -> String {
    let action = |name, count| {
        let argument =
            |name| tag("argument", tag("name", format!("New{name}")) + &tag("direction", "in"));
        let arguments: String = MAPPING_ARGUMENTS.split(' ').take(count).map(argument).collect();
        tag("action", tag("name", name) + &tag("argumentList", arguments))
    };
    tag("scpd", tag("actionList", action("AddPortMapping", 8) + &action("DeletePortMapping", 3)))
}

fn tag(name: &str, content: impl std::fmt::Display) -> String {
    format!("<{name}>{content}</{name}>")
}
