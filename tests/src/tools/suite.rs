//! Many scenarios as one test run: finding the files, and the totals.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fmt, fs, io};

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

/// The `.toml` files directly in a folder, by name. Any other path stands for itself.
pub fn scenario_files(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files =
        fs::read_dir(path)?.map(|it| it.map(|it| it.path())).collect::<io::Result<Vec<_>>>()?;
    files.retain(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        name.ends_with(".toml") && !name.starts_with('.') && !file.is_dir()
    });
    files.sort();
    if files.is_empty() {
        Err(io::Error::other("this folder holds no .toml file"))
    } else {
        Ok(files)
    }
}

pub enum ScenarioResult {
    Passed,
    /// It ran, and had no expectations.
    Unchecked,
    Failed(Vec<String>),
    BadFile(String),
}

#[derive(Default)]
pub struct Suite(Vec<(PathBuf, ScenarioResult, Duration)>);

impl Suite {
    pub fn add(&mut self, path: &Path, verdict: ScenarioResult, took: Duration) {
        self.0.push((path.to_owned(), verdict, took));
    }

    pub fn failed(&self) -> usize {
        self.count(|it| matches!(it, ScenarioResult::Failed(_)))
    }

    pub fn bad_files(&self) -> usize {
        self.count(|it| matches!(it, ScenarioResult::BadFile(_)))
    }

    fn count(&self, is_it: impl Fn(&ScenarioResult) -> bool) -> usize {
        self.0.iter().filter(|(_, verdict, _)| is_it(verdict)).count()
    }

    pub fn to_junit(&self) -> String {
        let mut suite = TestSuite::new("scenarios");
        for (path, verdict, took) in &self.0 {
            let status = |kind, text: &str| {
                let mut status = TestCaseStatus::non_success(kind);
                status.set_message(text.lines().next().unwrap_or_default()).set_description(text);
                status
            };
            let status = match verdict {
                ScenarioResult::Passed | ScenarioResult::Unchecked => TestCaseStatus::success(),
                ScenarioResult::Failed(failures) => {
                    status(NonSuccessKind::Failure, &failures.join("\n"))
                }
                ScenarioResult::BadFile(cause) => status(NonSuccessKind::Error, cause),
            };
            let mut case = TestCase::new(path.display().to_string(), status);
            case.set_classname("hitstop-harness").set_time(*took);
            suite.add_test_case(case);
        }
        let mut report = Report::new("hitstop-harness");
        report.add_test_suite(suite);
        report.to_string().expect("a report is plain data")
    }
}

impl fmt::Display for Suite {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (all, failed, bad) = (self.0.len(), self.failed(), self.bad_files());
        write!(
            out,
            "{all} scenario{}: {} passed",
            if all == 1 { "" } else { "s" },
            all - failed - bad
        )?;
        match self.count(|it| matches!(it, ScenarioResult::Unchecked)) {
            0 => {}
            unchecked => write!(out, " ({unchecked} with no expectations)")?,
        }
        write!(out, ", {failed} failed, {bad} bad")
    }
}
