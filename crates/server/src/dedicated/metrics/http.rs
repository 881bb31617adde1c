//! Just enough HTTP: one `GET` on each connection, all on one thread that waits for none of them.

use std::collections::{HashMap, VecDeque};
use std::io::{self, ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use httparse::{EMPTY_HEADER, Request, Status};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use tracing::trace;

/// For the request and its answer together, so that trickling bytes gains a reader nothing.
const DEADLINE: Duration = Duration::from_secs(5);
const MAX_REQUEST: usize = 8 << 10;
const MAX_HEADERS: usize = 64;
/// Past this the oldest makes way, so that idle connections cannot keep a scrape out.
const MAX_READERS: usize = 64;
/// Connections accepted in one round: a quarter of the limit, so that even in a flood a newcomer has four
/// rounds in which to ask.
const ARRIVALS_PER_ROUND: usize = MAX_READERS / 4;
/// The pause between rounds. A round makes each page at most once, so this bounds the CPU that scrapers can
/// take.
const REST: Duration = Duration::from_millis(20);

#[derive(Clone)]
pub struct Response {
    status: &'static str,
    media_type: &'static str,
    body: String,
}

impl Response {
    pub fn new(status: &'static str, body: impl Into<String>) -> Response {
        Response { status, media_type: "text/plain; charset=utf-8", body: body.into() }
    }

    pub fn of_type(self, media_type: &'static str) -> Response {
        Response { media_type, ..self }
    }

    fn encode(&self, has_body: bool) -> VecDeque<u8> {
        let Response { status, media_type, body } = self;
        let (length, body) = (body.len(), if has_body { body.as_str() } else { "" });
        let text = format!(
            "HTTP/1.1 {status}\r\nContent-Type: {media_type}\r\nContent-Length: {length}\r\n\
             Allow: GET, HEAD\r\nConnection: close\r\n\r\n{body}"
        );
        text.into_bytes().into()
    }
}

/// `listener` must not block. `respond` is given a path, without its query.
pub fn serve(listener: &TcpListener, respond: impl Fn(&str) -> Response) {
    let mut readers = VecDeque::<Reader>::new();
    loop {
        wait(listener, &readers);
        let now = Instant::now();
        let arrivals = listener.incoming().take(ARRIVALS_PER_ROUND).map_while(Result::ok);
        readers.extend(arrivals.filter_map(|stream| Reader::new(stream, now).ok()));

        let mut pages = HashMap::new();
        let mut respond_once =
            |path: &str| pages.entry(path.to_owned()).or_insert_with(|| respond(path)).clone();
        readers.retain_mut(|reader| {
            let outcome = reader.advance(&mut respond_once);
            now < reader.deadline && outcome.is_err_and(|it| it.kind() == ErrorKind::WouldBlock)
        });
        readers.drain(..readers.len().saturating_sub(MAX_READERS));
        thread::sleep(REST);
    }
}

/// Sleeps until there is something to do, which with no reader is for as long as nobody connects.
fn wait(listener: &TcpListener, readers: &VecDeque<Reader>) {
    let mut sockets = vec![PollFd::new(listener, PollFlags::IN)];
    sockets.extend(readers.iter().map(|reader| {
        let interest = if reader.unsent.is_some() { PollFlags::OUT } else { PollFlags::IN };
        PollFd::new(&reader.stream, interest)
    }));
    let left = readers.front().map(|oldest| oldest.deadline - Instant::now());
    let timeout = left.and_then(|left| Timespec::try_from(left).ok());
    if let Err(error) = poll(&mut sockets, timeout.as_ref()) {
        trace!(%error, "woke early");
    }
}

struct Reader {
    stream: TcpStream,
    deadline: Instant,
    request: Vec<u8>,
    /// `None` until the request is whole.
    unsent: Option<VecDeque<u8>>,
}

impl Reader {
    fn new(stream: TcpStream, now: Instant) -> io::Result<Reader> {
        stream.set_nonblocking(true)?;
        Ok(Reader { stream, deadline: now + DEADLINE, request: Vec::new(), unsent: None })
    }

    /// `WouldBlock` means that there is more to do. Any other outcome ends the connection.
    fn advance(&mut self, respond: &mut impl FnMut(&str) -> Response) -> io::Result<()> {
        if self.unsent.is_none() {
            let room = (MAX_REQUEST - self.request.len()) as u64;
            let read = (&self.stream).take(room).read_to_end(&mut self.request);
            self.unsent = answer(&self.request, respond);
            if self.unsent.is_none() {
                return read.map(drop);
            }
        }
        while let Some(unsent) = self.unsent.as_mut().filter(|unsent| !unsent.is_empty()) {
            let sent = self.stream.write(unsent.make_contiguous())?;
            unsent.drain(..sent);
        }
        Ok(())
    }
}

/// `None` while the request may yet be completed.
fn answer(bytes: &[u8], respond: &mut impl FnMut(&str) -> Response) -> Option<VecDeque<u8>> {
    let mut headers = [EMPTY_HEADER; MAX_HEADERS];
    let mut request = Request::new(&mut headers);
    let response = match request.parse(bytes) {
        Ok(Status::Partial) if bytes.len() < MAX_REQUEST => return None,
        Ok(Status::Partial) | Err(httparse::Error::TooManyHeaders) => {
            Response::new("431 Request Header Fields Too Large", "the request is too long\n")
        }
        Ok(Status::Complete(_)) if matches!(request.method, Some("GET" | "HEAD")) => {
            respond(request.path?.split('?').next()?)
        }
        Ok(Status::Complete(_)) => Response::new("405 Method Not Allowed", "use GET\n"),
        Err(_) => Response::new("400 Bad Request", "that is not plain HTTP\n"),
    };
    Some(response.encode(request.method != Some("HEAD")))
}
