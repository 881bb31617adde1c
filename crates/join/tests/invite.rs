use hitstop_join::*;

fn invite(room: Option<&str>) -> Invite {
    Invite {
        hosts: Vec::new(),
        rendezvous: None,
        secret: room.map(|_| RoomSecret([7; 16])),
        addresses: vec!["192.0.2.1:7777".parse().unwrap(), "[2001:db8::1]:9".parse().unwrap()],
        fingerprint: "000102030405060708090a0b0c0d0e0f".parse().unwrap(),
        room: room.map(String::from),
    }
}

#[test]
fn an_invite_is_one_shell_safe_word_that_reads_back() {
    for room in [None, Some(""), Some("Zoë's $room; #1")] {
        let text = invite(room).to_string();
        assert!(text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'), "{text}");
        assert_eq!(text.parse(), Ok(invite(room)));
        assert_eq!(text.to_uppercase().parse(), Ok(invite(room)));
    }
}

#[test]
fn a_cut_or_mistyped_invite_is_refused() {
    let text = invite(Some("lounge")).to_string();
    for index in 0..text.len() {
        let (before, after) = text.split_at(index);
        let typo = if after.starts_with('a') { 'b' } else { 'a' };
        assert!(before.parse::<Invite>().is_err());
        assert!(format!("{before}{typo}{}", &after[1..]).parse::<Invite>().is_err());
    }
    assert_eq!(resolve(&text[..30]), Err(ResolveError::Invite(InviteError::Damaged)));
}

#[test]
fn an_invite_resolves_to_its_contents() {
    let Invite { addresses, hosts, rendezvous, fingerprint, room, secret } = invite(Some("lounge"));
    let label = "192.0.2.1:7777".to_owned();
    let expected = Destination {
        label,
        addresses,
        hosts,
        rendezvous,
        fingerprint: Some(fingerprint),
        room,
        secret,
    };
    assert_eq!(resolve(&format!("  {}\r\n", invite(Some("lounge")))), Ok(expected));
}

#[test]
fn an_ip_address_resolves_with_or_without_a_port() {
    for (text, expected) in [
        ("192.0.2.1", "192.0.2.1:7777"),
        (" 192.0.2.1:9\n", "192.0.2.1:9"),
        ("::1", "[::1]:7777"),
        ("[::1]", "[::1]:7777"),
        ("[2001:DB8::1]:9", "[2001:db8::1]:9"),
    ] {
        let destination = resolve(text).unwrap();
        assert_eq!(destination.addresses, [expected.parse().unwrap()]);
        assert_eq!((destination.label.as_str(), destination.fingerprint), (expected, None));
    }
}

#[test]
fn a_host_name_is_filed_under_one_label_however_it_is_typed() {
    for text in ["localhost", "LocalHost:7777"] {
        let destination = resolve(text).unwrap();
        assert_eq!(destination.label, "localhost:7777");
        assert!(destination.addresses.iter().all(|address| address.ip().is_loopback()));
    }
}

#[test]
fn nonsense_is_refused_without_a_lookup() {
    for text in ["", ":7777", "two words", "localhost/room", "[::1"] {
        assert_eq!(resolve(text), Err(ResolveError::Malformed(text.into())));
    }
    for (host, port) in [("localhost", ""), ("localhost", "65536"), ("127.0.0.1", "0")] {
        assert_eq!(resolve(&format!("{host}:{port}")), Err(ResolveError::BadPort(port.into())));
    }
}

#[test]
fn an_invite_holds_a_name_and_looks_it_up_when_it_is_used() {
    let named = Invite {
        addresses: Vec::new(),
        hosts: vec!["localhost:7001".into()],
        ..invite(Some("den"))
    };
    assert_eq!(named.to_string().parse(), Ok(named.clone()));
    let found = resolve(&format!("invite {named}")).unwrap();
    assert_eq!(found.label, "localhost:7001");
    assert!(found.addresses.iter().all(|it| it.ip().is_loopback() && it.port() == 7001));
}
