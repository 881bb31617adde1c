//! All that the player has met, in the numbers of the built-in content.

use std::collections::BTreeSet;
use std::sync::Arc;

use ggez::graphics::Rect;
use hitstop_progress::{ContentName, Profile, Unlock};
use hitstop_protocol::state::{Build, Choice};
use hitstop_protocol::{ArtifactKind, EnemyKind, SectorKind, WeaponKind};
use hitstop_sim::Content;
use hitstop_sim::content::{AttackEffect, BossSpec, EnemyRole, EnemySpec, EventSpec, OnDeath};

use super::MenuPage;
use super::parts::{
    FOOT, MARGIN, badge, captioned, cell, headed, inset, line, offer_back, offer_tabs, shown_item,
    strip,
};
use crate::menu::state::{Intent, MenuState};
use crate::menu::widgets::{ACCENT, CAUTION, Look, Words};
use crate::paint::{heading, palette};
use crate::view::card::{Card, capitalised, number};

const TABS: [&str; 6] = ["WEAPONS", "ARTIFACTS", "ENEMIES", "BOSSES", "EVENTS", "SECTORS"];
const GRID: [usize; 2] = [3, 8];

#[derive(Clone, Copy)]
enum CodexEntry<'a> {
    Card(Choice),
    Enemy(EnemyKind),
    Boss(&'a BossSpec),
    Event(&'a EventSpec),
}

pub fn page(state: &MenuState) -> MenuPage {
    let (mut page, content, profile) = (headed("CODEX"), Content::built_in(), state.profile());
    offer_tabs(&mut page, state, &TABS, 140.0);
    offer_back(&mut page);
    let (subjects, met) = subjects(state.screens.top().tab, &content, profile);
    let is_met = |subject: CodexEntry| met.contains(subject.name(&content));
    let shown = shown_item(state, subjects.len());
    for (index, &subject) in subjects.iter().enumerate() {
        let area = cell(Rect::new(MARGIN, 116.0, 720.0, 492.0), GRID, 8.0, index);
        let color = if is_met(subject) { ACCENT } else { palette::QUIET_TEXT };
        page.offer(area, Look::Card { color, is_chosen: index == shown }, Intent::Inspect(index));
        let label = match subject.lock(&content, profile) {
            _ if is_met(subject) => Words::left(subject.title(&content), palette::TEXT),
            Some(_) => Words::left("Locked", color),
            None => Words::left("?", color),
        };
        line(&mut page, inset(area, 56.0, 8.0), label, 17.0);
        let picture = subject.picture(&content).filter(|_| is_met(subject));
        picture.into_iter().for_each(|look| page.show(badge(area, 16.0, 26.0), look));
    }
    let count =
        format!("{} of {} met", subjects.iter().filter(|&&it| is_met(it)).count(), subjects.len());
    line(&mut page, inset(FOOT, 200.0, 440.0), Words::right(count, palette::QUIET_TEXT), 17.0);

    let Some(&subject) = subjects.get(shown) else { return page };
    let lock = subject.lock(&content, profile);
    let (caption, lines) = match lock {
        _ if is_met(subject) => (subject.title(&content), subject.lines(&content)),
        Some(_) => ("Locked".to_owned(), Vec::new()),
        None => (
            "Not met yet".to_owned(),
            vec!["It appears here once it has been in one of your runs.".to_owned()],
        ),
    };
    let mut inside = captioned(&mut page, [800.0, 116.0, 420.0, 492.0], &heading(&caption), ACCENT);
    if let Some(look) = subject.picture(&content).filter(|_| is_met(subject)) {
        page.show(strip(inside, 14.0, 80.0), look);
        inside = strip(inside, 118.0, inside.h - 118.0);
    }
    let paragraphs = lines.into_iter().map(|it| Words::left(it, palette::TEXT));
    let task = lock.map(|task| Words::left(format!("To unlock it: {task}."), CAUTION));
    page.show(inside, Look::Paragraphs(paragraphs.chain(task).collect(), 17.0));
    page
}

fn subjects<'a>(
    tab: usize,
    content: &'a Content,
    profile: &'a Profile,
) -> (Vec<CodexEntry<'a>>, &'a BTreeSet<ContentName>) {
    let cards = |count: usize, choice: fn(u8) -> Choice| {
        (0..count as u8).map(choice).map(CodexEntry::Card).collect()
    };
    let is_apart =
        |spec: &EnemySpec| matches!(spec.role, EnemyRole::Ordinary | EnemyRole::Champion);
    let enemies = (0..).map(EnemyKind).zip(&content.enemies).filter(|it| is_apart(it.1));
    let met = &profile.met;
    match tab {
        0 => (cards(content.weapons.len(), |it| Choice::Weapon(WeaponKind(it))), &met.weapons),
        1 => (
            cards(content.artifacts.len(), |it| Choice::Artifact(ArtifactKind(it))),
            &met.artifacts,
        ),
        2 => (enemies.map(|it| CodexEntry::Enemy(it.0)).collect(), &met.enemies),
        3 => (content.bosses.iter().map(CodexEntry::Boss).collect(), &met.bosses),
        4 => (content.events.iter().map(CodexEntry::Event).collect(), &met.events),
        _ => (cards(content.sectors.len(), |it| Choice::Sector(SectorKind(it))), &met.sectors),
    }
}

impl<'a> CodexEntry<'a> {
    fn name(self, content: &'a Content) -> &'a str {
        match self {
            CodexEntry::Card(choice) => content.name_of(choice),
            CodexEntry::Enemy(kind) => &content[kind].name,
            CodexEntry::Boss(spec) => &spec.name,
            CodexEntry::Event(spec) => &spec.name,
        }
    }

    fn title(self, content: &'a Content) -> String {
        if let CodexEntry::Boss(spec) = self {
            spec.title.clone()
        } else {
            capitalised(self.name(content))
        }
    }

    /// The task that unlocks it, while it is locked.
    fn lock(self, content: &'a Content, profile: &Profile) -> Option<&'static str> {
        let unlock = match self {
            CodexEntry::Card(Choice::Weapon(_)) => Unlock::Weapon(self.name(content)),
            CodexEntry::Card(Choice::Artifact(_)) => Unlock::Artifact(self.name(content)),
            _ => return None,
        };
        profile.lock_on(unlock).map(|challenge| challenge.task)
    }

    fn picture(self, content: &Arc<Content>) -> Option<Look> {
        match self {
            CodexEntry::Card(choice) => Some(Look::Icon(content.clone(), choice)),
            CodexEntry::Enemy(kind) => Some(Look::Enemy(content.clone(), kind)),
            CodexEntry::Boss(spec) => Some(Look::Enemy(
                content.clone(),
                content.enemy_named(&spec.bodies.first()?.enemy)?,
            )),
            CodexEntry::Event(_) => None,
        }
    }

    fn lines(self, content: &Content) -> Vec<String> {
        match self {
            CodexEntry::Card(choice) => card_lines(choice, content),
            CodexEntry::Enemy(kind) => enemy_lines(&content[kind]),
            CodexEntry::Boss(spec) => {
                let bodies = spec
                    .bodies
                    .iter()
                    .filter_map(|it| Some((it.count, &content[content.enemy_named(&it.enemy)?])));
                let name = |(count, body): (u8, &EnemySpec)| {
                    format!("{count} × {}, health {}", capitalised(&body.name), body.hp)
                };
                let mut deeds: Vec<_> = Vec::new();
                for line in bodies.clone().flat_map(|(_, body)| traits(body)) {
                    deeds.extend(Some(line).filter(|it| !deeds.contains(it)));
                }
                bodies.map(name).chain(deeds).collect()
            }
            CodexEntry::Event(spec) => {
                let xp = (spec.orb_share > 0.0)
                    .then(|| format!("Gives {}% of a level-up", number(100.0 * spec.orb_share)));
                let boxes = (spec.boxes > 0).then(|| format!("Boxes +{}", spec.boxes));
                [spec.blurb.clone(), format!("Lasts {} s", spec.seconds)]
                    .into_iter()
                    .chain(xp)
                    .chain(boxes)
                    .collect()
            }
        }
    }
}

fn card_lines(choice: Choice, content: &Content) -> Vec<String> {
    let card = Card::of(choice, &Build::default(), content);
    let fuses = if let Choice::Weapon(kind) = choice { content[kind].fuses } else { None };
    let fused = fuses.map(|tags| format!("Fused from {}", tags.map(<&str>::from).join(" + ")));
    let cost = card.cost.map(|cost| format!("Cost: {cost}"));
    [card.blurb, capitalised(&card.kind)]
        .into_iter()
        .chain(card.gains)
        .chain(cost)
        .chain(fused.or(card.recipe))
        .collect()
}

fn enemy_lines(spec: &EnemySpec) -> Vec<String> {
    let figures = format!("Health {} · Speed {}", spec.hp, spec.speed);
    [figures]
        .into_iter()
        .chain(traits(spec))
        .chain(["All enemies grow stronger as a run goes on.".to_owned()])
        .collect()
}

fn traits(spec: &EnemySpec) -> impl Iterator<Item = String> {
    let attacks = spec.attacks.iter().map(|attack| match &attack.effect {
        AttackEffect::Blast { damage, .. } => format!("Blasts what is near for {damage}"),
        AttackEffect::Volley(volley) if volley.bullets == 1 => {
            format!("Fires a bullet of {}", volley.damage)
        }
        AttackEffect::Volley(volley) => {
            format!("Fires {} bullets of {}", volley.bullets, volley.damage)
        }
        AttackEffect::Slam { damage, .. } => format!("Lunges for {damage}, immune while it does"),
        AttackEffect::Zone { damage, .. } => {
            format!("Marks a place, which then hurts for {damage}")
        }
        AttackEffect::Summon(brood) => {
            format!("Calls up {} × {}", brood.count, capitalised(&brood.enemy))
        }
        AttackEffect::Mend { .. } => "Mends the enemies around it".to_owned(),
    });
    let death = spec.on_death.as_ref().map(|death| match death {
        OnDeath::Split(brood) => {
            format!("Splits into {} × {}", brood.count, capitalised(&brood.enemy))
        }
        OnDeath::Volley(_) => "Fires as it dies".to_owned(),
    });
    let others = [
        (spec.shield > 0.0)
            .then(|| format!("Has a shield of {}% of its health", number(100.0 * spec.shield))),
        spec.shell.as_ref().map(|_| "Has a shell that only a ram opens".to_owned()),
        spec.becomes
            .as_ref()
            .map(|it| format!("Changes below {}% of its health", number(100.0 * it.below))),
        death,
    ];
    attacks.chain(others.into_iter().flatten())
}
