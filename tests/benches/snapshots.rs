//! The server's own half of the comparison in `benches/peer`, without compiling the peer.

fn main() {
    println!("{}", hitstop_harness::SnapshotCost::measure(20, |_| {}));
}
