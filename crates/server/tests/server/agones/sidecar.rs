//! A stand-in for the Agones sidecar, which keeps a `GameServer` and takes only well-formed calls.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

use serde_json::{Value, json};

use crate::support::wait_until;

#[derive(Clone, Copy, PartialEq)]
pub enum Behaviour {
    Working,
    /// Hangs up on each caller, like one that has not started yet.
    Absent,
    Hanging,
    /// Accepts each call and applies none, like one that is about to restart.
    Forgetful,
}

pub struct Cluster {
    pub behaviour: Behaviour,
    pub record: Value,
    /// The path of each request, answered or not.
    pub requests: Vec<String>,
    /// Whether the record held an invite when the server said that it was ready.
    pub had_invite_when_ready: bool,
    hung: Vec<TcpStream>,
}

pub struct MockSidecar {
    pub port: u16,
    cluster: Arc<Mutex<Cluster>>,
}

impl MockSidecar {
    pub fn start(behaviour: Behaviour) -> MockSidecar {
        let record = json!({
            "object_meta": { "name": "hitstop-1", "annotations": {}, "labels": {} },
            "status": {
                "state": "Scheduled", "address": "192.0.2.7", "addresses": [], "players": null,
                "ports": [{ "name": "game", "port": 7654 }],
                "counters": { "players": { "count": "0", "capacity": "1000" } },
            },
        });
        let (requests, hung) = Default::default();
        let cluster = Cluster { behaviour, record, requests, had_invite_when_ready: false, hung };
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (port, cluster) =
            (listener.local_addr().unwrap().port(), Arc::new(Mutex::new(cluster)));
        let shared = cluster.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                if let Some((method, path, body)) = read_request(&stream) {
                    shared.lock().unwrap().answer(stream, &method, &path, &body);
                }
            }
        });
        MockSidecar { port, cluster }
    }

    pub fn cluster(&self) -> MutexGuard<'_, Cluster> {
        self.cluster.lock().unwrap()
    }

    pub fn count(&self, path: &str) -> usize {
        self.cluster().requests.iter().filter(|it| *it == path).count()
    }

    #[track_caller]
    pub fn is_asked_again(&self, path: &str) {
        let before = self.count(path);
        wait_until(path, || self.count(path) > before);
    }

    #[track_caller]
    pub fn shows(&self, key: &str, value: Value) {
        wait_until(&format!("{key} is {value}"), || self.cluster().record["status"][key] == value);
    }
}

impl Cluster {
    fn answer(&mut self, mut stream: TcpStream, method: &str, path: &str, body: &Value) {
        self.requests.push(path.to_owned());
        let reply = match (self.behaviour, method, path) {
            (Behaviour::Absent, ..) => return,
            (Behaviour::Hanging, ..) => return self.hung.push(stream),
            (_, "GET", "/gameserver") => Some(self.record.clone()),
            (Behaviour::Forgetful, ..) => Some(json!({})),
            (Behaviour::Working, ..) => self.apply(method, path, body),
        };
        let (status, reply) = reply.map_or((400, String::new()), |it| (200, it.to_string()));
        let head = format!("Connection: close\r\nContent-Length: {}", reply.len());
        let _ = stream.write_all(format!("HTTP/1.1 {status} \r\n{head}\r\n\r\n{reply}").as_bytes());
    }

    fn apply(&mut self, method: &str, path: &str, body: &Value) -> Option<Value> {
        let (record, is_empty) = (&mut self.record, *body == json!({}));
        match (method, path) {
            ("POST", "/health") if is_empty => {}
            ("POST", "/ready") if is_empty => {
                let annotations = &record["object_meta"]["annotations"];
                self.had_invite_when_ready = annotations["agones.dev/sdk-invite"].is_string();
                record["status"]["state"] = "Ready".into();
            }
            ("POST", "/allocate") if is_empty => record["status"]["state"] = "Allocated".into(),
            ("POST", "/shutdown") if is_empty => record["status"]["state"] = "Shutdown".into(),
            ("PUT", "/metadata/annotation" | "/metadata/label") => {
                let key = format!("agones.dev/sdk-{}", body["key"].as_str()?);
                let kind = format!("{}s", path.strip_prefix("/metadata/")?);
                record["object_meta"][kind][key] = body["value"].as_str()?.into();
            }
            ("PATCH", "/v1beta1/counters/players") => {
                let number = |key| body[key].as_str()?.parse::<u64>().ok();
                (number("count")? <= number("capacity")?).then_some(())?;
                *record["status"]["counters"].get_mut("players")? = body.clone();
            }
            _ => return None,
        }
        Some(json!({}))
    }
}

fn read_request(stream: &TcpStream) -> Option<(String, String, Value)> {
    let mut reader = BufReader::new(stream);
    let lines = (&mut reader).lines().map_while(Result::ok);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let body = serde_json::from_reader(reader.take(length.unwrap_or(0))).unwrap_or_default();
    let mut words = head.first()?.split(' ').map(str::to_owned);
    Some((words.next()?, words.next()?, body))
}
