//! laminar's `VirtualConnection`, without its socket: bytes in, bytes out.

use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4};
use std::time::Instant;

use laminar::{
    Config, Connection, ConnectionMessenger, OrderingGuarantee, Packet, SocketEvent,
    VirtualConnection,
};

use crate::Message;
use crate::framing::packet::{self, AckPacket};

/// A dummy address. laminar only copies it into its events; the tunnel knows the real one.
const NOWHERE: SocketAddr = SocketAddr::V4(SocketAddrV4::new(Ipv4Addr::UNSPECIFIED, 0));

/// How many packets go by between sweeps of those that laminar holds for resending.
const SWEEP_INTERVAL: u16 = 32;

pub(super) struct Engine {
    laminar: VirtualConnection,
    capture: PacketSink,
}

impl Engine {
    pub fn new(now: Instant) -> Self {
        let mut capture = PacketSink::default();
        Self { laminar: VirtualConnection::create_connection(&mut capture, NOWHERE, now), capture }
    }

    pub fn unreliable(&mut self, now: Instant, message: &[u8]) -> Vec<u8> {
        self.encode(now, Packet::unreliable(NOWHERE, message.to_vec()))
    }

    pub fn ordered(&mut self, now: Instant, message: Vec<u8>) -> Vec<u8> {
        self.encode_reliable(now, Packet::reliable_ordered(NOWHERE, message, None))
    }

    pub fn acks(&mut self, now: Instant) -> AckPacket {
        let packet = self.encode_reliable(now, Packet::reliable_unordered(NOWHERE, Vec::new()));
        packet.try_into().expect("an empty reliable packet is only its header")
    }

    /// Takes a packet that has passed the allow-list, and yields the messages that it releases.
    pub fn decode(
        &mut self,
        now: Instant,
        packet: &[u8],
    ) -> Option<impl Iterator<Item = Message> + use<>> {
        let released = self.laminar.process_incoming(packet, now).ok()?;
        Some(released.into_iter().filter_map(|(packet, _)| {
            let message = packet.payload().to_vec();
            match (packet.delivery_guarantee(), packet.order_guarantee()) {
                (laminar::DeliveryGuarantee::Unreliable, _) => Some(Message::Unreliable(message)),
                (_, OrderingGuarantee::Ordered(_)) => Some(Message::Reliable(message)),
                _ => None,
            }
        }))
    }

    pub fn unacknowledged(&self) -> u16 {
        self.laminar.packets_in_flight()
    }

    fn encode_reliable(&mut self, now: Instant, packet: Packet) -> Vec<u8> {
        let bytes = self.encode(now, packet);
        if packet::sequence(&bytes).is_multiple_of(SWEEP_INTERVAL) {
            // `SendWindow` does the resending, so laminar's copies of lost packets only take memory.
            self.laminar.gather_dropped_packets();
        }
        bytes
    }

    fn encode(&mut self, now: Instant, packet: Packet) -> Vec<u8> {
        self.laminar.process_event(&mut self.capture, packet, now);
        std::mem::take(&mut self.capture.packet)
    }
}

/// Stands where laminar expects a socket, and keeps the packet that it would have sent.
#[derive(Default)]
struct PacketSink {
    config: Config,
    packet: Vec<u8>,
}

impl ConnectionMessenger<SocketEvent> for PacketSink {
    fn config(&self) -> &Config {
        &self.config
    }

    fn send_event(&mut self, _: &SocketAddr, _: SocketEvent) {}

    fn send_packet(&mut self, _: &SocketAddr, packet: &[u8]) {
        self.packet = packet.to_vec();
    }
}
