//! Reads a server's Prometheus metrics.

use std::time::Duration;

use anyhow::anyhow;
use prometheus_parse::{Scrape, Value};
use ureq::Agent;

use super::Reading;

const TIMEOUT: Duration = Duration::from_secs(2);
const MAX_PAGE_BYTES: u64 = 1 << 20;

pub struct Scraper {
    agent: Agent,
    url: String,
}

impl Scraper {
    /// `address` is `host:port`, or the page's whole URL.
    pub fn new(address: &str) -> Scraper {
        let config = Agent::config_builder().proxy(None).max_redirects(0);
        let place = address.strip_prefix("http://").unwrap_or(address).trim_end_matches('/');
        let path = if place.contains('/') { "" } else { "/metrics" };
        Scraper {
            agent: config.timeout_global(Some(TIMEOUT)).build().into(),
            url: format!("http://{place}{path}"),
        }
    }

    pub fn read(&self) -> anyhow::Result<Reading> {
        let page = self.fetch().map_err(|cause| cause.to_string().escape_debug().to_string());
        let reading = page.and_then(|it| parse(&it).ok_or("it has no hitstop_ticks_total".into()));
        reading.map_err(|cause| {
            let url = self.url.escape_debug();
            anyhow!("cannot read {url}: {cause}; give the address that the server has as --metrics")
        })
    }

    fn fetch(&self) -> Result<String, ureq::Error> {
        let mut response = self.agent.get(&self.url).call()?;
        response.body_mut().with_config().limit(MAX_PAGE_BYTES).read_to_string()
    }
}

/// Series that differ only in their labels are summed.
fn parse(page: &str) -> Option<Reading> {
    let samples = Scrape::parse(page.lines().map(|line| Ok(line.to_owned()))).ok()?.samples;
    let named = |name| samples.iter().filter(move |it| it.metric == name).map(|it| &it.value);
    let number = |value: &Value| match *value {
        Value::Counter(number) | Value::Gauge(number) | Value::Untyped(number) => {
            number.is_finite().then_some(number)
        }
        Value::Histogram(_) | Value::Summary(_) => None,
    };
    let total = |name| named(name).filter_map(number).reduce(|sum, value| sum + value);
    let buckets = named("hitstop_tick_seconds").flat_map(|value| match value {
        Value::Histogram(buckets) => &buckets[..],
        _ => &[],
    });
    let buckets = buckets.filter(|it| it.count.is_finite()).map(|it| (it.less_than, it.count));
    Some(Reading {
        tick_times: buckets.collect(),
        ticks: total("hitstop_ticks_total")?,
        overruns: total("hitstop_tick_overruns_total").unwrap_or(0.0),
        cpu_seconds: total("process_cpu_seconds_total"),
        memory_bytes: total("process_resident_memory_bytes"),
        players: total("hitstop_players").unwrap_or(0.0),
        rooms: total("hitstop_rooms").unwrap_or(0.0),
        enemies: total("hitstop_enemies").unwrap_or(0.0),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::figures::ServerFigures;

    fn reading(quick: u32, slow: u32, overruns: u32, cpu: f32) -> Reading {
        let ticks = quick + slow;
        let page = format!(
            "# HELP hitstop_ticks Ticks run.\r\n\
             hitstop_ticks_total {ticks}\r\n\
             hitstop_tick_overruns_total{{thread=\"0\"}} {overruns}\r\n\
             hitstop_tick_overruns_total{{thread=\"1\"}} {overruns}\r\n\
             # TYPE hitstop_tick_seconds histogram\r\n\
             hitstop_tick_seconds_bucket{{le=\"0.001\"}} {quick}\r\n\
             hitstop_tick_seconds_bucket{{le=\"0.003\"}} {ticks}\r\n\
             hitstop_tick_seconds_bucket{{le=\"+Inf\"}} {ticks}\r\n\
             process_cpu_seconds_total {cpu}\r\n\
             hitstop_players NaN\r\n\
             # EOF\r\n"
        );
        parse(&page).unwrap()
    }

    #[test]
    fn figures_cover_only_the_time_between_two_readings() {
        let (before, after) = (reading(9000, 0, 500, 100.0), reading(9000, 200, 505, 105.0));
        let figures = ServerFigures::between(&before, &after, 10.0).unwrap();
        assert_eq!((figures.ticks, figures.overrun_share, figures.cores), (200, 0.05, Some(0.5)));
        assert_eq!((figures.tick_ms.p50, figures.tick_ms.max), (2.0, 3.0));
        assert_eq!((figures.memory_mb, figures.players), (None, 0));
        assert!(ServerFigures::between(&after, &before, 10.0).is_none(), "a restart");
    }

    #[test]
    fn another_programs_page_is_no_reading() {
        assert!(parse("<html>{ hello }</html>\nprocess_cpu_seconds_total 3\n}{\n").is_none());
    }
}
