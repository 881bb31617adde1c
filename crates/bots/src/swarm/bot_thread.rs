use std::mem;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rustix::event::{Timespec, poll};

use super::{Bot, BotTally, Census, SwarmError};
use crate::machine::thread_cpu;

/// Waking for each of thousands of datagrams a second costs more than reading them. This also bounds
/// the error in the timings.
const MIN_ROUND: Duration = Duration::from_millis(1);
/// How long a command may wait for a thread with nothing to do.
const MAX_WAIT: Duration = Duration::from_millis(20);
/// A burst of goodbyes would overflow the server's socket buffer, and it would hold those seats.
const GOODBYE_SPACING: Duration = Duration::from_millis(1);

enum ThreadCommand {
    Enlist(Box<Bot>),
    Tell(Sender<(BotTally, Census)>),
    Dismiss,
    Stop,
}

/// A thread of bots. Dropping it waits for their goodbyes.
pub(crate) struct BotThread {
    commands: Sender<ThreadCommand>,
    thread: Option<JoinHandle<()>>,
}

impl BotThread {
    pub fn start() -> Result<BotThread, SwarmError> {
        let (commands, inbox) = mpsc::channel();
        let thread = thread::Builder::new().name("bots".to_owned()).spawn(move || run(&inbox));
        Ok(BotThread { commands, thread: Some(thread.map_err(SwarmError::Thread)?) })
    }

    pub fn add_bot(&self, bot: Bot) {
        self.send(ThreadCommand::Enlist(Box::new(bot)));
    }

    pub fn dismiss(&self) {
        self.send(ThreadCommand::Dismiss);
    }

    /// The answer comes at the end of the round that is under way.
    pub fn ask(&self) -> Receiver<(BotTally, Census)> {
        let (reply, answer) = mpsc::channel();
        self.send(ThreadCommand::Tell(reply));
        answer
    }

    /// Fails only if the thread has panicked, which shows when it next owes an answer.
    fn send(&self, command: ThreadCommand) {
        let _ = self.commands.send(command);
    }
}

impl Drop for BotThread {
    fn drop(&mut self) {
        self.dismiss();
        self.send(ThreadCommand::Stop);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

struct ScheduledBot {
    bot: Box<Bot>,
    /// Kept here, so that a round need not touch a bot that has nothing to do.
    due: Option<Instant>,
    is_readable: bool,
}

fn run(commands: &Receiver<ThreadCommand>) {
    let (mut members, mut tally, mut cpu) =
        (Vec::<ScheduledBot>::new(), BotTally::default(), thread_cpu());
    loop {
        for command in commands.try_iter() {
            match command {
                ThreadCommand::Enlist(bot) => {
                    members.push(ScheduledBot { due: bot.next_due(), bot, is_readable: false });
                }
                ThreadCommand::Tell(reply) => {
                    let before = mem::replace(&mut cpu, thread_cpu());
                    tally.cpu = cpu - before;
                    let census =
                        members.iter().fold(Census::default(), |n, it| n + it.bot.census());
                    let _ = reply.send((mem::take(&mut tally), census));
                }
                ThreadCommand::Dismiss => {
                    members.drain(..).for_each(|_| thread::sleep(GOODBYE_SPACING))
                }
                ThreadCommand::Stop => return,
            }
        }
        wait_for_work(&mut members);
        let began = Instant::now();
        let has_work =
            |it: &&mut ScheduledBot| it.is_readable || it.due.is_some_and(|due| due <= began);
        for member in members.iter_mut().filter(has_work) {
            member.bot.serve(Instant::now(), mem::take(&mut member.is_readable), &mut tally);
            member.due = member.bot.next_due();
        }
        // A round looks at every socket, so a thread with many bots takes fewer rounds.
        let round = match members.len() {
            ..64 => MIN_ROUND,
            64..192 => 2 * MIN_ROUND,
            _ => 4 * MIN_ROUND,
        };
        thread::sleep(round.saturating_sub(began.elapsed()));
    }
}

/// Sleeps until a bot is due or has a datagram, and marks those that have.
fn wait_for_work(members: &mut [ScheduledBot]) {
    let now = Instant::now();
    let due = members.iter().filter_map(|member| member.due).fold(now + MAX_WAIT, Instant::min);
    let (mut sockets, mut marks) = (Vec::with_capacity(members.len()), Vec::new());
    for (place, member) in members.iter().enumerate() {
        sockets.extend(member.bot.socket().into_iter().flat_map(|socket| socket.poll_fds()));
        marks.resize(sockets.len(), place);
    }
    // Windows would wake up to 16 ms late, so there the sleep between rounds does the waiting.
    let wait = if cfg!(windows) { Duration::ZERO } else { due - now };
    // An interrupted wait marks nobody, and the next round tries again.
    let _ = poll(&mut sockets, Timespec::try_from(wait).ok().as_ref());
    let mut is_ready = sockets.iter().map(|socket| !socket.revents().is_empty());
    marks.retain(|_| is_ready.next() == Some(true));
    marks.into_iter().for_each(|place| members[place].is_readable = true);
}
