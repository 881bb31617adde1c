use hitstop_join::{Code, CodeError, CodeRelay, Invite, Rendezvous, ResolveError, resolve};
use hitstop_net::Keypair;

const CODE: &str = "K7QM-2XPD-9WTA";
const ALPHABET: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

#[test]
fn a_code_is_read_however_it_is_typed_or_sent() {
    let code: Code = CODE.parse().unwrap();
    for typed in [
        "k7qm2xpd9wta",
        " k7qm 2xpd 9wta\r\n",
        "K7QM–2XPD—9WTA",
        "ｋ７ｑｍ－２ｘｐｄ－９ｗｔａ",
        "code K7QM-2XPD-9WTA",
        "come-play-with us: \"k7qm-2xpd-9wta\".",
    ] {
        assert_eq!(resolve(typed), Err(ResolveError::IsCode(code)), "{typed}");
    }
    let mut codes = std::iter::repeat_with(|| Code::generate(CodeRelay::Own).to_string());
    let shown = codes.find(|it| it.contains('0') && it.contains('1')).unwrap();
    for one in ["I", "l"] {
        let misread = shown.replace('0', "O").replace('1', one);
        assert_eq!(misread.parse::<Code>().unwrap().to_string(), shown);
    }
}

#[test]
fn every_wrong_character_and_every_exchange_is_caught() {
    let right: Vec<char> = CODE.replace('-', "").chars().collect();
    let is_caught = |typed: Vec<char>| {
        typed == right || String::from_iter(typed).parse::<Code>() == Err(CodeError::Mistyped)
    };
    for at in 0..right.len() {
        for wrong in ALPHABET.chars().chain(['U', 'é']) {
            let mut typed = right.clone();
            typed[at] = wrong;
            assert!(is_caught(typed), "{wrong} at {at}");
        }
        for other in 0..at {
            let mut typed = right.clone();
            typed.swap(at, other);
            assert!(is_caught(typed), "{at} and {other}");
        }
        assert!(is_caught([&right[..at], &right[at + 1..]].concat()), "{at} left out");
        assert!(is_caught([&right[..=at], &right[at..]].concat()), "{at} doubled");
    }
    for typed in ["K7QM-2XPD-9WTB", "code k7qm-2xdp-9wta", "K7QM 2XPD 9WT"] {
        assert_eq!(resolve(typed), Err(ResolveError::MistypedCode), "{typed}");
    }
}

#[test]
fn a_code_names_its_relay_and_an_invite_carries_it() {
    let relays = (0..4).map(|index| (CodeRelay::Public(index), None));
    for (relay, url) in relays.chain([(CodeRelay::Own, "https://relay.example.org".parse().ok())]) {
        let code = Code::generate(relay);
        assert_eq!(code.to_string().parse::<Code>().map(Code::relay), Ok(relay));
        let invite = Invite {
            addresses: vec![([127, 0, 0, 1], 7777).into()],
            hosts: Vec::new(),
            rendezvous: Some(Rendezvous { code, url }),
            fingerprint: Keypair::generate().public().fingerprint(),
            room: Some("hosted".into()),
            secret: None,
        };
        assert_eq!(resolve(&invite.to_string()).unwrap().rendezvous, invite.rendezvous);
    }
}

/// A server keeps its code, so the derivation may never change. The value is from the reference `argon2`.
#[test]
fn a_codes_keys_depend_on_its_secret_alone_and_stay_the_same() {
    let code: Code = CODE.parse().unwrap();
    for code in [code, code.at(CodeRelay::Public(2))] {
        assert_eq!(
            u128::from_be_bytes(code.derive_keys().pass),
            0x36c469f95c501f62a881b0a02dec444c
        );
    }
}
