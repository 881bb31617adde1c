//! The fonts, and a cache of shaped text. Text is shaped at one size, and scaled from there.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use cosmic_text::fontdb::{Database, Source};
use cosmic_text::{
    Align, Attrs, Buffer, CacheKey, Ellipsize, EllipsizeHeightLimit, Family, FeatureTag,
    FontFeatures, FontSystem, Metrics, Shaping, SwashCache, SwashImage,
};

/// The height of a line of shaped text. The font's own size is a little less.
pub(super) const SHAPED_HEIGHT: f32 = 64.0;
const METRICS: Metrics = Metrics::new(0.92 * SHAPED_HEIGHT, SHAPED_HEIGHT);
const FAMILY: Family = Family::Name("Inter Variable");
/// No screen has room for more.
const MAX_BYTES: usize = 4096;
const MAX_CACHED: usize = 2048;

static FONTS: LazyLock<Mutex<Fonts>> =
    LazyLock::new(|| Mutex::new(Fonts::of(built_in(), "en-US".to_owned())));

/// The room that text has: a width as it is shaped, and a number of lines. What is left over becomes "…".
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct TextBounds {
    pub width: u32,
    pub lines: usize,
}

struct Fonts {
    system: FontSystem,
    scaler: SwashCache,
    shaped: HashMap<(String, Option<TextBounds>), Arc<Buffer>>,
}

impl Fonts {
    fn of(database: Database, locale: String) -> Fonts {
        let system = FontSystem::new_with_locale_and_db(locale, database);
        Fonts { system, scaler: SwashCache::new(), shaped: HashMap::new() }
    }
}

fn built_in() -> Database {
    let mut database = Database::new();
    database.load_font_source(Source::Binary(Arc::new(damascene_fonts_inter::INTER_VARIABLE)));
    database
}

fn fonts() -> MutexGuard<'static, Fonts> {
    FONTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes the system's fonts the fallback for what the built-in one lacks. It reads many files, so
/// call it on a thread of its own. `locale` decides between the regional forms of Han characters.
pub fn add_system_fonts(locale: String) {
    // The built-in font comes first, so that it keeps its id.
    let mut database = built_in();
    database.load_system_fonts();
    let with_system = Fonts::of(database, locale);
    *fonts() = with_system;
}

/// `text` must be one paragraph.
pub(super) fn shape(text: &str, bounds: Option<TextBounds>) -> Arc<Buffer> {
    let text = &text[..text.floor_char_boundary(MAX_BYTES)];
    let Fonts { system, shaped, .. } = &mut *fonts();
    if shaped.len() >= MAX_CACHED {
        shaped.clear();
    }
    let entry = shaped.entry((text.to_owned(), bounds)).or_insert_with(|| {
        let mut buffer = Buffer::new_empty(METRICS);
        buffer.set_size(bounds.map(|it| it.width as f32), None);
        // Figures that change must not jitter, and I, l and 1 must differ in an invite.
        let mut features = FontFeatures::new();
        features.enable(FeatureTag::new(b"cv05")).enable(FeatureTag::new(b"cv08"));
        if text.contains(|it: char| it.is_ascii_digit()) {
            features.enable(FeatureTag::new(b"tnum"));
        }
        let attributes = Attrs::new().family(FAMILY).font_features(features);
        buffer.set_text(text, &attributes, Shaping::Advanced, Some(Align::Left));
        buffer.shape_until_scroll(system, false);
        // Only if it must, since the library then leaves a space at the start of the last line.
        if let Some(TextBounds { lines, .. }) =
            bounds.filter(|it| buffer.layout_runs().count() > it.lines)
        {
            buffer.set_ellipsize(Ellipsize::End(EllipsizeHeightLimit::Lines(lines)));
            buffer.shape_until_scroll(system, false);
        }
        Arc::new(buffer)
    });
    entry.clone()
}

pub fn is_right_to_left(text: &str) -> bool {
    shape(text, None).is_rtl(0) == Some(true)
}

pub(crate) fn rasterise(glyph: CacheKey) -> Option<SwashImage> {
    let Fonts { system, scaler, .. } = &mut *fonts();
    scaler.get_image_uncached(system, glyph)
}
