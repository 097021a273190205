//! The line that each board gets.

use std::fmt::Display;
use std::io::Write;

use serde::Serialize;
use serde_json::json;
use snakepath::format::Format;
use snakepath::front_end::Invalid;
use snakepath::request::{CertifyReport, ExplainReport, MovesReport, Report, RequestError};

use super::explanation::ExplanationText;
use super::table::Table;
use crate::exit::Failure;

#[derive(clap::Args, Default)]
pub(super) struct Style {
    /// Print each result as a line of JSON
    #[arg(long)]
    pub(super) json: bool,
}

/// Lines go to memory, which cannot fail.
impl Style {
    /// The line for the board with this `number` in its file.
    pub(super) fn solved(&self, out: &mut Vec<u8>, report: &Report, format: Format, number: usize, shows_route: bool) {
        if self.json {
            let _ = serde_json::to_writer(&mut *out, report);
        } else {
            let outcome = report.outcome();
            let _ = write!(out, "{}", format.answer(outcome, number));
            if let Some(route) = outcome.route().filter(|route| shows_route && !route.is_empty()) {
                let _ = write!(out, " {route}");
            }
            if let Some(seconds) = report.seconds() {
                let _ = write!(out, " nodes={} seconds={seconds:.6}", outcome.nodes());
            }
        }
        out.push(b'\n');
    }

    /// The same, and in JSON with the reason why there is no certificate, or null.
    pub(super) fn certified(
        &self,
        out: &mut Vec<u8>,
        report: &CertifyReport,
        format: Format,
        number: usize,
        shows_route: bool,
    ) {
        #[derive(Serialize)]
        struct Line<'a> {
            #[serde(flatten)]
            report: &'a Report<'a>,
            uncertified: Option<String>,
        }
        if self.json {
            self.write(
                out,
                &Line { report: report.report(), uncertified: report.certificate().err().map(ToString::to_string) },
                "",
            );
        } else {
            self.solved(out, report.report(), format, number, shows_route);
        }
    }

    pub(super) fn moves(&self, out: &mut Vec<u8>, report: &MovesReport) {
        self.write(out, report, Table(report));
    }

    pub(super) fn explained(&self, out: &mut Vec<u8>, report: &ExplainReport) {
        self.write(out, report, ExplanationText(report));
    }

    pub(super) fn invalid(&self, out: &mut Vec<u8>, id: &str, failure: &Failure) {
        self.write(out, &Invalid::new(id, failure), Invalid::STATUS);
    }

    fn write(&self, out: &mut Vec<u8>, json: &impl Serialize, text: impl Display) {
        if self.json {
            let _ = serde_json::to_writer(&mut *out, json);
        } else {
            let _ = write!(out, "{text}");
        }
        out.push(b'\n');
    }
}

/// Writes a board's `id` and one field as JSON, and says whether that was decided. If a limit was reached, `stop` takes its place.
pub(super) fn field_line(
    out: &mut Vec<u8>,
    id: &str,
    name: &str,
    answer: Result<impl Serialize, RequestError>,
) -> Result<bool, RequestError> {
    let (line, is_decided) = match answer {
        Ok(value) => (json!({"id": id, name: value}), true),
        Err(RequestError::Stopped(stop)) => (json!({"id": id, "stop": stop.to_string()}), false),
        Err(error) => return Err(error),
    };
    let _ = writeln!(out, "{line}");
    Ok(is_decided)
}
