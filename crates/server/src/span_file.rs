//! A record of the program's tracing spans, in the format that Perfetto and Chrome's tracing page open.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use tracing::{Level, Subscriber};
use tracing_chrome::{ChromeLayerBuilder, FlushGuard};
use tracing_subscriber::Layer;
use tracing_subscriber::filter::filter_fn;
use tracing_subscriber::registry::LookupSpan;

#[derive(Debug, thiserror::Error)]
#[error("cannot write the spans to {}: {cause}", .path.display())]
pub struct SpanFileError {
    path: PathBuf,
    cause: io::Error,
}

/// The file is complete once the guard is dropped. It holds no field, and so no player's text.
pub fn span_file_layer<S>(
    path: &Path,
) -> Result<(impl Layer<S> + use<S>, FlushGuard), SpanFileError>
where
    S: Subscriber + for<'span> LookupSpan<'span> + Send + Sync,
{
    let file =
        File::create(path).map_err(|cause| SpanFileError { path: path.to_owned(), cause })?;
    let (layer, guard) = ChromeLayerBuilder::new().writer(file).include_locations(false).build();
    let is_wanted = filter_fn(|it| {
        it.target().starts_with("hitstop") && (it.is_span() || *it.level() <= Level::DEBUG)
    });
    Ok((layer.with_filter(is_wanted), guard))
}
