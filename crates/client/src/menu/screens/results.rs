//! The end of a run. As in the lobby, the bottom left corner is the chat's.

use std::cmp::Reverse;

use ggez::graphics::Rect;
use hitstop_predict::OwnCheckpoint;
use hitstop_progress::{Best, Checkpoint, RunOutcome, SavedPilot};
use hitstop_protocol::state::Choice;

use super::parts::{
    FOOT, badge, captioned, cell, inset, line, paged, quiet, show_figure, shown_item, strip,
};
use super::{MenuPage, challenges, options, pilot_row};
use crate::menu::state::{Intent, MenuState, RoomView};
use crate::menu::widgets::{ACCENT, CAUTION, GO, Look, STOP, Veil, Words};
use crate::paint::palette;
use crate::render::hud::icons;
use crate::view::card::capitalised;
use crate::view::figures::{clock, grouped, short};

const PILOTS_SHOWN: usize = 4;
const NEAREST_SHOWN: usize = 3;
/// The cards that fit beside the results, earned and nearest together.
const CHALLENGES_SHOWN: usize = 5;
const SOURCE_PITCH: f32 = 25.0;

pub fn page(state: &MenuState, room: &RoomView) -> MenuPage {
    let mut page = MenuPage::new(Veil::Full);
    let Some(OwnCheckpoint { checkpoint: run, pilot: own }) = &room.checkpoint else { return page };
    let (word, color) = match run.outcome {
        Some(RunOutcome::Victory) => ("VICTORY", palette::BOOST),
        _ => ("DEFEAT", palette::DANGER),
    };
    page.show([24.0, 48.0, 300.0, 44.0], Look::Heading(Words::left(word, color)));
    line(
        &mut page,
        Rect::new(344.0, 50.0, 912.0, 24.0),
        Words::left(summary(run), palette::TEXT),
        19.0,
    );
    line(&mut page, Rect::new(344.0, 78.0, 912.0, 22.0), status(state, room), 16.0);
    offer_buttons(&mut page, room);

    let pilots = pilot_row::ranked(run, *own);
    let rows = pilots.len().clamp(1, PILOTS_SHOWN);
    let squad = Rect::new(344.0, 116.0, 492.0, 58.0 + (pilot_row::HEIGHT + 5.0) * rows as f32);
    let list = captioned(&mut page, squad, "BUILDS AND SCORES", ACCENT);
    let (more, shown) = (Rect::new(712.0, 126.0, 100.0, 30.0), shown_item(state, pilots.len()));
    for (row, index) in paged(&mut page, state, pilots.len(), PILOTS_SHOWN, more).enumerate() {
        let area = strip(list, (pilot_row::HEIGHT + 5.0) * row as f32 - 4.0, pilot_row::HEIGHT);
        let look =
            Look::Card { color: palette::seat(pilots[index].seat), is_chosen: index == shown };
        page.offer(area, look, Intent::Inspect(index));
        pilot_row::show(&mut page, area, run, pilots[index], &room.content);
    }
    if let Some(pilot) = pilots.get(shown) {
        show_figures(&mut page, state, run, pilot, Some(pilot.number) == *own);
        let below = Rect { y: squad.bottom() + 12.0, h: 596.0 - squad.bottom(), ..squad };
        show_damage(&mut page, below, state, pilot);
    }
    show_challenges(&mut page, state, run, own.and_then(|it| run.pilot(it)));
    page
}

fn summary(run: &Checkpoint) -> String {
    let place = match (run.outcome, run.lap) {
        (Some(RunOutcome::Victory), 0) => "All levels cleared".to_owned(),
        (_, 0) => format!("Lost in {}", &*run.level),
        (_, lap) => format!("Fell in {}, on lap {}", &*run.level, u32::from(lap) + 1),
    };
    let parts = [
        Some(format!("{place} after {}", clock(run.seconds as f32))),
        Some(format!("Squad level {}", u32::from(run.level_ups) + 1)),
        Some(options::summary(run.options)),
        run.day.map(|day| day.to_string()),
        (run.times_resumed > 0).then(|| "Continued".to_owned()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn status(state: &MenuState, room: &RoomView) -> Words {
    let (ready, all) = (room.people().filter(|it| it.is_ready).count(), room.people().count());
    match (room.countdown, &state.progress.trouble) {
        (Some(seconds), _) => Words::left(format!("The next run starts in {seconds} s."), CAUTION),
        (_, Some(trouble)) => Words::left(trouble, CAUTION),
        _ if all > 1 => Words::left(
            format!("{ready} of {all} pilots are ready to play again."),
            palette::QUIET_TEXT,
        ),
        _ => Words::left("", palette::QUIET_TEXT),
    }
}

/// A public room goes on by itself, and has no lobby.
fn offer_buttons(page: &mut MenuPage, room: &RoomView) {
    let (has_seat, has_lobby) = (room.own.is_some(), room.own.is_some() && room.name.is_some());
    let again = if room.is_ready() { ("NOT READY", CAUTION) } else { ("PLAY AGAIN", GO) };
    let buttons = [
        has_lobby.then_some((again.0, again.1, Intent::ToggleReady)),
        has_seat.then_some(("CHANGE SHIP", ACCENT, Intent::OpenHangar { launches: false })),
        has_lobby.then_some(("LOBBY", ACCENT, Intent::ReturnToLobby)),
        Some(("LEAVE", STOP, Intent::AskToLeave { quits: false })),
    ];
    for (place, (label, color, intent)) in buttons.into_iter().flatten().enumerate() {
        let area = cell(Rect { x: 344.0, w: 912.0, ..FOOT }, [4, 1], 16.0, 3 - place);
        page.offer(area, Look::button(label, color), intent);
    }
}

fn show_figures(
    page: &mut MenuPage,
    state: &MenuState,
    run: &Checkpoint,
    pilot: &SavedPilot,
    is_own: bool,
) {
    let caption = if is_own { "YOUR RUN" } else { pilot.name.as_str() };
    let inside = captioned(page, [24.0, 116.0, 300.0, 340.0], caption, palette::seat(pilot.seat));
    let (stats, count) = (&pilot.stats, |number: u32| grouped(number.into()));
    let figures = [
        ("Score", grouped(run.score(pilot)), Some(Best::Score)),
        ("Time", clock(stats.seconds as f32), Some(Best::Seconds)),
        ("Kills", count(stats.kills), Some(Best::Kills)),
        ("Best streak", count(stats.best_streak), Some(Best::Streak)),
        ("Elite kills", count(stats.elite_kills), None),
        ("Damage dealt", short(stats.damage_dealt as f64), None),
        ("Damage taken", short(stats.damage_taken as f64), None),
        ("Lowest hull", format!("{:.0}%", 100.0 * stats.lowest_hull.clamp(0.0, 1.0)), None),
        ("Deaths defied", count(stats.defiances_used), None),
        ("Revives", count(stats.revives), None),
    ];
    for (row, (label, figure, best)) in figures.into_iter().enumerate() {
        let area = strip(inside, 24.0 * row as f32 - 4.0, 24.0);
        let is_record =
            best.is_some_and(|it| is_own && state.profile().is_record(run.run, pilot.number, it));
        show_figure(
            page,
            area,
            label,
            figure,
            if is_record { palette::BOOST } else { palette::TEXT },
        );
        if is_record {
            let tag = strip(inset(area, 98.0, 64.0), 5.0, 14.0);
            page.show(tag, Look::Heading(Words::left("RECORD", palette::BOOST)));
        }
    }
    if let Some(killer) = &pilot.killed_by {
        let (area, content) = (strip(inside, 244.0, 34.0), state.content());
        let kind = content.enemy_named(killer);
        kind.into_iter().for_each(|it| {
            page.show(badge(area, area.w - 28.0, 26.0), Look::Enemy(content.clone(), it))
        });
        let words = Words::left(format!("Killed by: {}", capitalised(killer)), palette::DANGER);
        line(page, inset(area, 0.0, 34.0), words, 16.0);
    }
}

fn show_damage(page: &mut MenuPage, area: Rect, state: &MenuState, pilot: &SavedPilot) {
    let (inside, content) = (captioned(page, area, "DAMAGE BY SOURCE", ACCENT), state.content());
    let mut sources: Vec<(&str, u64)> =
        pilot.damage.iter().map(|(name, &amount)| (&**name, amount)).collect();
    sources.retain(|it| it.1 > 0);
    sources.sort_by_key(|it| Reverse(it.1));
    let total: f64 = sources.iter().map(|it| it.1 as f64).sum();
    let rows = ((inside.h + 16.0) / SOURCE_PITCH) as usize;
    if sources.len() > rows {
        let rest = sources.drain(rows - 1..).fold(0, |sum: u64, it| sum.saturating_add(it.1));
        sources.push(("the rest", rest));
    } else if sources.is_empty() {
        page.show(inside, quiet("None."));
    }
    let most = sources.iter().map(|it| it.1).max().unwrap_or(1) as f32;
    for (row, (name, amount)) in sources.into_iter().enumerate() {
        let area = strip(inside, SOURCE_PITCH * row as f32 - 6.0, SOURCE_PITCH);
        let card = (content.weapon_named(name).map(Choice::Weapon))
            .or(content.artifact_named(name).map(Choice::Artifact));
        card.into_iter()
            .for_each(|it| page.show(badge(area, 0.0, 18.0), Look::Icon(content.clone(), it)));
        let level =
            pilot.cards(&content).find(|it| Some(it.0) == card).map(|it| format!(" {}", it.1));
        let label =
            if name == "other" { "Abilities, flames".to_owned() } else { capitalised(name) };
        line(
            page,
            inset(area, 28.0, 270.0),
            Words::left(label + &level.unwrap_or_default(), palette::TEXT),
            15.0,
        );
        let color = card.map_or(palette::BOOST, |it| icons::color_of(it, &content));
        page.show(
            strip(inset(area, 176.0, 112.0), 9.0, 7.0),
            Look::Gauge { share: amount as f32 / most, color },
        );
        line(page, inset(area, 0.0, 48.0), Words::right(short(amount as f64), palette::TEXT), 15.0);
        line(
            page,
            area,
            Words::right(format!("{:.0}%", 100.0 * amount as f64 / total), palette::QUIET_TEXT),
            15.0,
        );
    }
}

fn show_challenges(
    page: &mut MenuPage,
    state: &MenuState,
    run: &Checkpoint,
    own: Option<&SavedPilot>,
) {
    let (profile, panel) = (state.profile(), Rect::new(856.0, 116.0, 400.0, 492.0));
    let earned: Vec<_> = profile.earned_in(run.run).collect();
    let caption = match earned.len() {
        0 => "NEAREST CHALLENGES".to_owned(),
        count => format!("CHALLENGES: {count} DONE"),
    };
    let inside = captioned(page, panel, &caption, if earned.is_empty() { ACCENT } else { GO });
    let card =
        |row: usize| strip(inside, (challenges::HEIGHT + 10.0) * row as f32, challenges::HEIGHT);

    // With more than fit, the last card of those earned names all the rest.
    let places = CHALLENGES_SHOWN - NEAREST_SHOWN;
    let whole = if earned.len() > places { places - 1 } else { earned.len() };
    (0..whole).for_each(|row| challenges::show(page, card(row), earned[row], None));
    if whole < earned.len() {
        let rest = &earned[whole..];
        let unlocked: Vec<_> =
            rest.iter().filter_map(|it| it.unlock.map(challenges::unlock_name)).collect();
        let words = match &unlocked[..] {
            [] => format!("And {} more.", rest.len()),
            names => format!("And {} more, for {}.", rest.len(), names.join(", ")),
        };
        let words = Words::left(words, GO);
        page.show(card(whole), Look::Card { color: GO, is_chosen: true });
        page.show(strip(inset(card(whole), 14.0, 14.0), 9.0, 60.0), Look::Text(words, 15.0));
    }
    let first = earned.len().min(places);
    for (row, (challenge, progress)) in
        profile.nearest().into_iter().take(NEAREST_SHOWN).enumerate()
    {
        challenges::show(page, card(first + row), challenge, Some(progress));
    }
    if let Some(objection) = own
        .and_then(|it| profile.objection(run, it, &state.content()))
        .filter(|_| earned.is_empty())
    {
        page.show(card(NEAREST_SHOWN), Look::Text(Words::left(objection, CAUTION), 16.0));
    }
}
