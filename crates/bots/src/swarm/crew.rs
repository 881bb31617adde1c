use std::mem;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rustix::event::{Timespec, poll};

use super::{Bot, Census, SwarmError, Tally};
use crate::machine::thread_cpu;

/// Waking for each of thousands of datagrams a second costs more than reading them. This also bounds
/// the error in the timings.
const SHORTEST_ROUND: Duration = Duration::from_millis(1);
/// A round looks at every socket, so a crew of this many takes them half as often.
const LARGE_CREW: usize = 64;
/// How long an order may wait for a crew with nothing to do.
const LONGEST_WAIT: Duration = Duration::from_millis(20);
/// A burst of goodbyes would overflow the server's socket buffer, and it would hold those seats.
const GOODBYE_SPACING: Duration = Duration::from_millis(1);

enum Order {
    Enlist(Box<Bot>),
    Tell(Sender<(Tally, Census)>),
    Dismiss,
    Stop,
}

/// A thread of bots. Dropping it waits for their goodbyes.
pub(crate) struct Crew {
    orders: Sender<Order>,
    thread: Option<JoinHandle<()>>,
}

impl Crew {
    pub fn start() -> Result<Crew, SwarmError> {
        let (orders, inbox) = mpsc::channel();
        let thread = thread::Builder::new().name("bots".to_owned()).spawn(move || run(&inbox));
        Ok(Crew { orders, thread: Some(thread.map_err(SwarmError::Thread)?) })
    }

    pub fn enlist(&self, bot: Bot) {
        self.order(Order::Enlist(Box::new(bot)));
    }

    pub fn dismiss(&self) {
        self.order(Order::Dismiss);
    }

    /// The answer comes at the end of the round that is under way.
    pub fn ask(&self) -> Receiver<(Tally, Census)> {
        let (reply, answer) = mpsc::channel();
        self.order(Order::Tell(reply));
        answer
    }

    /// Fails only if the thread has panicked, which shows when it next owes an answer.
    fn order(&self, order: Order) {
        let _ = self.orders.send(order);
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.dismiss();
        self.order(Order::Stop);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

struct Member {
    bot: Box<Bot>,
    /// Kept here, so that a round need not touch a bot that has nothing to do.
    due: Option<Instant>,
    is_readable: bool,
}

fn run(orders: &Receiver<Order>) {
    let (mut members, mut tally, mut cpu) = (Vec::<Member>::new(), Tally::default(), thread_cpu());
    loop {
        for order in orders.try_iter() {
            match order {
                Order::Enlist(bot) => {
                    members.push(Member { due: bot.next_due(), bot, is_readable: false });
                }
                Order::Tell(reply) => {
                    let before = mem::replace(&mut cpu, thread_cpu());
                    tally.cpu = cpu - before;
                    let census =
                        members.iter().fold(Census::default(), |n, it| n + it.bot.census());
                    let _ = reply.send((mem::take(&mut tally), census));
                }
                Order::Dismiss => members.drain(..).for_each(|_| thread::sleep(GOODBYE_SPACING)),
                Order::Stop => return,
            }
        }
        wait_for_work(&mut members);
        let began = Instant::now();
        let has_work = |it: &&mut Member| it.is_readable || it.due.is_some_and(|due| due <= began);
        for member in members.iter_mut().filter(has_work) {
            member.bot.serve(Instant::now(), mem::take(&mut member.is_readable), &mut tally);
            member.due = member.bot.next_due();
        }
        let round = if members.len() < LARGE_CREW { SHORTEST_ROUND } else { 2 * SHORTEST_ROUND };
        thread::sleep(round.saturating_sub(began.elapsed()));
    }
}

/// Sleeps until a bot is due or has a datagram, and marks those that have.
fn wait_for_work(members: &mut [Member]) {
    let now = Instant::now();
    let due = members.iter().filter_map(|member| member.due).fold(now + LONGEST_WAIT, Instant::min);
    let (mut sockets, mut marks) = (Vec::with_capacity(members.len()), Vec::new());
    for (place, member) in members.iter().enumerate() {
        sockets.extend(member.bot.socket().into_iter().flat_map(|socket| socket.poll_fds()));
        marks.resize(sockets.len(), place);
    }
    // An interrupted wait marks nobody, and the next round tries again.
    let _ = poll(&mut sockets, Timespec::try_from(due - now).ok().as_ref());
    let mut is_ready = sockets.iter().map(|socket| !socket.revents().is_empty());
    marks.retain(|_| is_ready.next() == Some(true));
    marks.into_iter().for_each(|place| members[place].is_readable = true);
}
