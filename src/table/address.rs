//! Where players can reach a host.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use serde::{Deserialize, Serialize};

/// The port is fixed, so that links and a firewall's rule last from week to week.
pub const DEFAULT_LISTEN: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), 7420);

/// The interfaces of VPNs, containers and virtual machines have one of these in their names.
const NOT_THE_ROOMS: [&str; 13] = [
    "tun",
    "tap",
    "utun",
    "wg",
    "tailscale",
    "zt",
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "virtual",
];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reach {
    /// This is the likeliest to work.
    pub url: String,
    /// These are the machine's other addresses, for when that guess is wrong.
    pub others: Vec<String>,
}

impl Reach {
    pub fn for_listener(listening: SocketAddr) -> Self {
        let url = |address| format!("http://{}", SocketAddr::new(address, listening.port()));
        let addresses = if listening.ip().is_unspecified() {
            own_addresses()
        } else {
            vec![listening.ip()]
        };
        let mut urls = addresses.into_iter().map(url);
        Self {
            url: urls
                .next()
                .unwrap_or_else(|| url(Ipv4Addr::LOCALHOST.into())),
            others: urls.collect(),
        }
    }
}

/// A home network's address comes first.
fn own_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let mut found = Vec::new();
    for interface in interfaces.filter(|one| !one.is_loopback() && !one.is_link_local()) {
        if let IpAddr::V4(address) = interface.ip() {
            found.push((unlikeliness(&interface.name, address), IpAddr::V4(address)));
        }
    }
    found.sort();
    found.into_iter().map(|(_, address)| address).collect()
}

fn unlikeliness(interface: &str, address: Ipv4Addr) -> (bool, bool, bool) {
    let name = interface.to_lowercase();
    let is_virtual = NOT_THE_ROOMS.iter().any(|word| name.contains(word));
    let is_usual_at_home = matches!(address.octets(), [192, 168, ..]);
    (is_virtual, !address.is_private(), !is_usual_at_home)
}

#[cfg(test)]
mod tests {
    use super::unlikeliness;

    #[test]
    fn a_home_network_comes_before_a_vpn_or_a_virtual_machine() {
        let rank = |name, address: &str| unlikeliness(name, address.parse().unwrap());
        let ranks = [
            rank("wlan0", "192.168.1.20"),
            rank("eth0", "10.0.0.4"),
            rank("eth1", "203.0.113.9"),
            rank("vEthernet (WSL)", "192.168.80.1"),
            rank("tailscale0", "100.64.0.2"),
        ];
        assert!(ranks.is_sorted_by(|a, b| a < b));
    }
}
