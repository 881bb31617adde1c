//! A real relay, for tests to start.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use iroh_relay::defaults::{DEFAULT_HTTPS_PORT, DEFAULT_RELAY_QUIC_PORT};
use iroh_relay::server::{CertConfig, QuicConfig, RelayConfig, Server, ServerConfig, TlsConfig};

use crate::background::RUNTIME;

/// It stops when dropped.
pub struct TestRelay {
    server: Server,
}

impl TestRelay {
    /// Serves plain HTTP on a free loopback port.
    pub fn start() -> TestRelay {
        TestRelay::spawn(RelayConfig::new((Ipv4Addr::LOCALHOST, 0)), None)
    }

    /// Serves HTTPS and address discovery on their usual ports, as a public relay does. Also returns
    /// its certificate for these `names`, which it signs itself.
    pub fn start_with_tls(ip: IpAddr, names: Vec<String>) -> (TestRelay, String) {
        let signed = rcgen::generate_simple_self_signed(names).expect("the names are valid");
        let server_config =
            rustls::ServerConfig::builder_with_provider(iroh::tls::default_provider())
                .with_safe_default_protocol_versions()
                .expect("ring has them")
                .with_no_client_auth()
                .with_single_cert(vec![signed.cert.der().clone()], signed.signing_key.into())
                .expect("the key fits the certificate");
        let mut relay = RelayConfig::new((ip, 0));
        relay.tls =
            Some(TlsConfig::new((ip, DEFAULT_HTTPS_PORT), CertConfig::Manual { server_config }));
        let discovery = QuicConfig::new((ip, DEFAULT_RELAY_QUIC_PORT));
        (TestRelay::spawn(relay, Some(discovery)), signed.cert.pem())
    }

    fn spawn(relay: RelayConfig, discovery: Option<QuicConfig>) -> TestRelay {
        let mut config = ServerConfig::default();
        (config.relay, config.quic) = (Some(relay), discovery);
        TestRelay { server: RUNTIME.block_on(Server::spawn(config)).expect("the relay starts") }
    }

    /// Of its plain HTTP.
    pub fn url(&self) -> String {
        let address: SocketAddr = self.server.http_addr().expect("it serves HTTP");
        format!("http://{address}")
    }
}
