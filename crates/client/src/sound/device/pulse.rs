//! Playing through PulseAudio, or PipeWire's stand-in for it. Neither needs a system library.

use std::fs;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::os::unix::net::UnixStream;
use std::sync::Weak;

use anyhow::{Context, bail};
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{
    self, AuthParams, AuthReply, ChannelMap, Command, CommandReply, CreatePlaybackStreamReply,
    PlaybackStreamParams, Prop, Props, SampleFormat, SampleSpec, SetClientNameReply,
};

use crate::sound::commands::SharedCommands;
use crate::sound::mix::mix;
use crate::sound::synth::SAMPLE_RATE;

const SAMPLE_BYTES: u32 = size_of::<f32>() as u32;
const BYTES_A_MILLISECOND: u32 = 2 * SAMPLE_BYTES * SAMPLE_RATE / 1000;
/// From the mix to the speaker. An impact must be heard within its freeze.
const LATENCY_MILLISECONDS: u32 = 40;

/// Plays until the commands are dropped or the server fails.
pub fn play(commands: &Weak<SharedCommands>) -> anyhow::Result<()> {
    let mut server = PulseServer::connect()?;
    let mut samples = mix(commands.clone());
    let stream: CreatePlaybackStreamReply = server.ask(Command::CreatePlaybackStream(stream()))?;
    let mut writer = BufWriter::new(server.socket.get_ref().try_clone()?);
    let mut bytes = Vec::new();
    let mut wanted = stream.requested_bytes;
    while commands.strong_count() > 0 {
        bytes.clear();
        let block = samples.by_ref().take((wanted / SAMPLE_BYTES) as usize);
        bytes.extend(block.flat_map(f32::to_le_bytes));
        if !bytes.is_empty() {
            protocol::write_memblock(&mut writer, stream.channel, &bytes, 0)?;
            writer.flush()?;
        }
        wanted = server.await_request()?;
    }
    Ok(())
}

fn stream() -> PlaybackStreamParams {
    let mut props = Props::new();
    props.set(Prop::MediaName, c"Hitstop");
    props.set(Prop::MediaRole, c"game");
    let format = SampleFormat::Float32Le;
    let target_length = LATENCY_MILLISECONDS * BYTES_A_MILLISECOND;
    PlaybackStreamParams {
        sample_spec: SampleSpec { format, channels: 2, sample_rate: SAMPLE_RATE },
        channel_map: ChannelMap::stereo(),
        buffer_attr: BufferAttr { target_length, ..BufferAttr::default() },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        props,
        ..PlaybackStreamParams::default()
    }
}

struct PulseServer {
    socket: BufReader<UnixStream>,
    version: u16,
}

impl PulseServer {
    fn connect() -> anyhow::Result<PulseServer> {
        let path = pulseaudio::socket_path_from_env().context("found no PulseAudio or PipeWire")?;
        let socket = BufReader::new(UnixStream::connect(path)?);
        let mut server = PulseServer { socket, version: protocol::MAX_VERSION };

        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| fs::read(path).ok());
        let welcome: AuthReply = server.ask(Command::Auth(AuthParams {
            version: server.version,
            supports_shm: false,
            supports_memfd: false,
            // A server that knows the user by the socket still wants a cookie of the right length.
            cookie: cookie.unwrap_or_else(|| vec![0; 256]),
        }))?;
        server.version = server.version.min(welcome.version);

        let mut props = Props::new();
        props.set(Prop::ApplicationName, c"Hitstop");
        server.ask::<SetClientNameReply>(Command::SetClientName(props))?;
        Ok(server)
    }

    fn ask<Reply: CommandReply>(&mut self, command: Command) -> anyhow::Result<Reply> {
        protocol::write_command_message(self.socket.get_mut(), 0, &command, self.version)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }

    /// How many bytes the server wants next.
    fn await_request(&mut self) -> anyhow::Result<u32> {
        loop {
            let length = protocol::read_descriptor(&mut self.socket)?.length;
            let mut message = self.socket.by_ref().take(length.into());
            let command = Command::read_tag_prefixed(&mut message, self.version);
            // A notice that the library cannot read must not put the next message out of step.
            io::copy(&mut message, &mut io::sink())?;
            match command {
                Ok((_, Command::Request(request))) => return Ok(request.length),
                Ok((_, Command::PlaybackStreamKilled(_))) => bail!("the device has gone"),
                _ => {}
            }
        }
    }
}
