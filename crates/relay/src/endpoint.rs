//! How iroh is set up: to talk to the given relays and to peers, and to nobody else.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::sync::LazyLock;

use hitstop_join::RelayUrl;
use iroh::dns::DnsResolver;
use iroh::endpoint::{Builder, Connection, QuicTransportConfig, presets};
use iroh::tls::CaTlsConfig;
use iroh::{Endpoint, NetReportConfig, RelayConfig, RelayMode, TransportAddr, Watcher};

/// The same in every protocol version, so that the game's handshake can say who must update.
pub(crate) const ALPN: &[u8] = b"hitstop/1";

/// What waits here is late, so a congested path should drop it. Two bursts of a full snapshot fit.
const SEND_BUFFER: usize = 32 * 1024;
const RECEIVE_BUFFER: usize = 128 * 1024;
/// Streams carry only the greeting.
const STREAM_WINDOW: u32 = 8 * 1024;

/// The usual authorities, and those of the system or of `SSL_CERT_FILE`, for a relay of one's own.
static AUTHORITIES: LazyLock<CaTlsConfig> = LazyLock::new(|| {
    CaTlsConfig::embedded().with_extra_roots(rustls_native_certs::load_native_certs().certs)
});

pub(crate) fn builder(relays: &[RelayUrl]) -> Builder {
    let transport = QuicTransportConfig::builder()
        .datagram_send_buffer_size(SEND_BUFFER)
        .datagram_receive_buffer_size(Some(RECEIVE_BUFFER))
        .max_concurrent_bidi_streams(1u8.into())
        .max_concurrent_uni_streams(0u8.into())
        .stream_receive_window(STREAM_WINDOW.into());
    let mut net_report = NetReportConfig::default();
    net_report.captive_portal_check = false;
    let builder = Endpoint::builder(presets::Minimal)
        .relay_mode(RelayMode::Custom(relays.iter().map(relay_config).collect()))
        .transport_config(transport.build())
        .net_report_config(net_report)
        // By default iroh would also ask public name servers.
        .dns_resolver(DnsResolver::builder().with_system_defaults().disable_fallback().build())
        .ca_tls_config(AUTHORITIES.clone());
    match relays {
        // Only this machine can use such a relay, so no port is opened to the network.
        [relay, ..] if relays.iter().all(RelayUrl::is_loopback) => {
            let is_ipv6 = relay.host().starts_with('[');
            let ip: IpAddr =
                if is_ipv6 { Ipv6Addr::LOCALHOST.into() } else { Ipv4Addr::LOCALHOST.into() };
            builder.clear_ip_transports().bind_addr((ip, 0)).expect("loopback is a valid address")
        }
        _ => builder,
    }
}

pub(crate) fn iroh_url(relay: &RelayUrl) -> iroh::RelayUrl {
    relay.url().clone().into()
}

fn relay_config(relay: &RelayUrl) -> RelayConfig {
    let mut config = RelayConfig::from(iroh_url(relay));
    // Address discovery needs TLS, and iroh would wait for it in vain.
    config.quic.take_if(|_| relay.url().scheme() == "http");
    config
}

/// The relay that an endpoint is connected to and can be reached at.
pub(crate) fn home_relay(endpoint: &Endpoint) -> Option<iroh::RelayUrl> {
    let relays = endpoint.home_relay_status().get();
    relays.iter().find(|relay| relay.is_connected()).map(|relay| relay.url().clone())
}

/// The peer's own address, unless traffic goes through the relay.
pub(crate) fn direct_ip(connection: &Connection) -> Option<IpAddr> {
    let paths = connection.paths();
    paths.iter().filter(|path| path.is_selected()).find_map(|path| match path.remote_addr() {
        TransportAddr::Ip(address) => Some(address.ip().to_canonical()),
        _ => None,
    })
}
