//! Every search goes to a socket on loopback. The other addresses here are only ever text.

use std::net::{IpAddr, SocketAddr, UdpSocket};
use std::thread;
use std::time::Duration;

use super::addresses;
use super::mock_router::{Forward, MockRouter, RouterSettings};
use super::port_forward::{HomeNetwork, PortForward};
use super::reach::Reachability;
use super::router::Unreachable;

const OUTSIDE_IP: &str = "203.0.113.9";
const LONG: Duration = Duration::from_secs(60);

fn address(text: &str) -> SocketAddr {
    text.parse().unwrap()
}

fn ips(list: &str) -> Vec<IpAddr> {
    list.split(' ').map(|ip| ip.parse().unwrap()).collect()
}

fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let pause_and_attempt = |_| {
        thread::sleep(Duration::from_millis(5));
        attempt()
    };
    (0..6000).find_map(pause_and_attempt).expect("it never happened")
}

/// A machine whose LAN is loopback.
fn home(search_address: SocketAddr) -> HomeNetwork {
    HomeNetwork {
        interfaces: || ips("127.0.0.1"),
        ask_gateway: |_| Box::new(|| None),
        search_address,
        search_time: LONG,
        timeout: LONG,
        renew_every: LONG,
    }
}

fn host_in(network: HomeNetwork) -> (PortForward, Reachability) {
    let port_forward = PortForward::open(network, address("0.0.0.0:7777"), false);
    let reach = eventually(|| port_forward.is_settled().then(|| port_forward.reach()));
    (port_forward, reach)
}

fn willing() -> RouterSettings {
    RouterSettings { outside_ip: OUTSIDE_IP, ..RouterSettings::default() }
}

fn someone_elses(port: u16) -> (String, Forward) {
    (format!("UDP {port}"), Forward { to: "192.168.1.50:7777".into(), lease_seconds: 0 })
}

fn await_forwards(router: &MockRouter, count: usize) {
    eventually(|| (router.settings().forwards.len() == count).then_some(()));
}

#[test]
fn the_port_is_leased_while_hosting_and_given_back_after() {
    for (allows_only_permanent, lease_seconds) in [(false, 1200), (true, 0)] {
        let router = MockRouter::start(RouterSettings { allows_only_permanent, ..willing() });
        let (port_forward, reach) = host_in(home(router.search_address));
        assert!(reach.is_public);
        assert_eq!(reach.addresses, ["203.0.113.9:7777", "127.0.0.1:7777"].map(address));
        let forward = Forward { to: "127.0.0.1:7777".into(), lease_seconds };
        assert_eq!(router.settings().forwards["UDP 7777"], forward);
        drop(port_forward);
        await_forwards(&router, 0);
    }
}

#[test]
fn another_devices_port_is_left_alone_and_the_next_one_taken() {
    let router =
        MockRouter::start(RouterSettings { forwards: [someone_elses(7777)].into(), ..willing() });
    let (port_forward, reach) = host_in(home(router.search_address));
    assert_eq!(reach.addresses[0], address("203.0.113.9:7778"));
    drop(port_forward);
    await_forwards(&router, 1);
    assert_eq!(router.settings().forwards, [someone_elses(7777)].into());
}

#[test]
fn renewing_restores_a_lapsed_lease_and_notices_a_new_address_or_a_refusal() {
    let router = MockRouter::start(willing());
    let renew_every = Duration::from_millis(10);
    let (port_forward, _) = host_in(HomeNetwork { renew_every, ..home(router.search_address) });
    *router.settings() = RouterSettings { outside_ip: "203.0.113.10", ..willing() };
    await_forwards(&router, 1);
    eventually(|| {
        Some(port_forward.reach()).filter(|it| it.addresses[0] == address("203.0.113.10:7777"))
    });
    router.settings().refuses = true;
    eventually(|| Some(port_forward.reach()).filter(|reach| !reach.is_public));
}

#[test]
fn each_obstacle_is_named_with_its_way_round() {
    let behind = |outside_ip| RouterSettings { outside_ip, ..willing() };
    let crowded =
        RouterSettings { forwards: (7777..7800).map(someone_elses).collect(), ..willing() };
    let forward = "forward UDP port 7777 to 127.0.0.1";
    let table = [
        (RouterSettings { refuses: true, ..willing() }, "refused", forward, OUTSIDE_IP),
        (crowded, "to another device", forward, OUTSIDE_IP),
        (behind("0.0.0.0"), "carrier-grade NAT", "let a friend host", "127.0.0.1"),
        (behind(""), "carrier-grade NAT", "let a friend host", "127.0.0.1"),
        (behind("<b>"), "no internet address", "let a friend host", "127.0.0.1"),
        (behind("192.168.0.2"), "behind another", "port 7777 to 192.168.0.2", "127.0.0.1"),
        (behind("100.72.0.2"), "carrier-grade NAT", "let a friend host", "127.0.0.1"),
    ];
    for (settings, cause, remedy, first_ip) in table {
        let (_, reach) = host_in(home(MockRouter::start(settings).search_address));
        assert!(!reach.is_public);
        assert_eq!(reach.addresses[0].ip().to_string(), first_ip);
        for words in ["only works on your own network", cause, remedy] {
            assert!(reach.advice.contains(words), "no {words:?} in {:?}", reach.advice);
        }
    }
}

#[test]
fn with_no_router_the_invite_is_for_the_lan() {
    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    let search_time = Duration::from_millis(20);
    let (_, reach) = host_in(HomeNetwork { search_time, ..home(silent.local_addr().unwrap()) });
    assert!(!reach.is_public && reach.advice.contains("no router answered"));
    assert_eq!(reach.addresses, [address("127.0.0.1:7777")]);
}

#[test]
fn a_router_that_hangs_holds_up_neither_the_invite_nor_closing() {
    let router = MockRouter::start(willing());
    let hang = router.settings();
    let timeout = Duration::from_millis(20);
    let (port_forward, reach) = host_in(HomeNetwork { timeout, ..home(router.search_address) });
    assert!(!reach.is_public);
    drop(hang);
    eventually(|| Some(port_forward.reach()).filter(|reach| reach.is_public));

    let hang = router.settings();
    drop(port_forward);
    assert_eq!(hang.forwards.len(), 1);
    drop(hang);
    await_forwards(&router, 0);
}

#[test]
fn no_search_is_sent_where_none_is_wanted_or_could_help() {
    let lan: fn() -> _ = || ips("192.168.1.20");
    let table = [
        ("127.0.0.1:7777", lan, "127.0.0.1:7777", "Only this machine"),
        ("[::1]:7777", lan, "[::1]:7777", "Only this machine"),
        ("0.0.0.0:7777", Vec::new, "127.0.0.1:7777", "no network"),
        ("0.0.0.0:7777", || ips("10.0.0.2 203.0.113.9"), "203.0.113.9:7777", "a public address"),
        ("0.0.0.0:7777", || ips("10.0.0.2 203.0.113.9"), "10.0.0.2:7777", "own network"),
        ("[::]:7777", || ips("fd00::2 2001:db8::5"), "[2001:db8::5]:7777", "only IPv6"),
    ];
    let listener = UdpSocket::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    for (bound, interfaces, first, words) in table {
        let network = HomeNetwork { interfaces, ..home(listener.local_addr().unwrap()) };
        let port_forward = PortForward::open(network, address(bound), words == "own network");
        let reach = port_forward.reach();
        assert!(port_forward.is_settled());
        assert_eq!(reach.addresses[0], address(first));
        assert_eq!(reach.is_public, first.starts_with(OUTSIDE_IP));
        assert!(reach.advice.contains(words), "{}", reach.advice);
        assert!(listener.recv(&mut [0; 1500]).is_err());
    }
}

#[test]
fn the_home_network_comes_before_vpns_and_bridges_and_the_list_is_short() {
    let all = ips("2001:db8::5 172.17.0.1 172.18.0.1 172.19.0.1 26.1.2.3 10.8.0.6 192.168.1.20");
    let own = addresses::serving(address("[::]:7777"), all.clone());
    let reach = Reachability::blocked(&Unreachable::NoAnswer, own[0], &own);
    let listed: Vec<IpAddr> = reach.addresses.iter().map(SocketAddr::ip).collect();
    assert_eq!(listed, ips("192.168.1.20 2001:db8::5 10.8.0.6 26.1.2.3 172.17.0.1 172.18.0.1"));
    assert!(addresses::serving(address("0.0.0.0:7777"), all).iter().all(SocketAddr::is_ipv4));
}

#[test]
fn a_router_whose_first_connection_is_down_is_asked_for_its_next() {
    let router = MockRouter::start_with_idle_connections(2, willing());
    let (_port_forward, reach) = host_in(home(router.search_address));
    assert_eq!(reach.addresses[0], address("203.0.113.9:7777"));
    assert_eq!(router.settings().forwards.len(), 1);
}

#[test]
fn a_port_that_pcp_grants_counts_only_if_it_is_on_the_internet() {
    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    let without_upnp = || HomeNetwork {
        search_time: Duration::from_millis(20),
        ..home(silent.local_addr().unwrap())
    };
    let granted = HomeNetwork {
        ask_gateway: |_| Box::new(|| "203.0.113.9:9".parse().ok()),
        ..without_upnp()
    };
    let (_, reach) = host_in(granted);
    assert_eq!(reach.addresses, ["203.0.113.9:9", "127.0.0.1:7777"].map(address));
    assert!(reach.is_public);
    let behind =
        HomeNetwork { ask_gateway: |_| Box::new(|| "100.72.0.2:9".parse().ok()), ..without_upnp() };
    assert!(!host_in(behind).1.is_public);
}
