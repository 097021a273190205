//! From a run of boards to their lines.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::File;

use snakepath::format::{Board, ReadOptions, printable};
use snakepath::front_end::Entry;
use snakepath::front_end::{SolverPool, Worker};
use snakepath::request::Request;
use snakepath::{Stop, certify};

use super::lines::{Style, field_line};
use crate::exit::{Exit, Failure};
use crate::input::{Job, Label};

/// Most lines fit in this many bytes, so that those of a run are allocated once.
const USUAL_LINE: usize = 128;
const OUT_OF_MEMORY: &str = "out of memory; the solve needs more than --memory-limit, or than the system gives";

/// What a run of boards has to say.
#[derive(Default)]
pub(super) struct Answers {
    pub(super) lines: Vec<u8>,
    /// A line for each board, if they are asked for.
    pub(super) certificates: String,
    pub(super) failures: Vec<Failure>,
    /// For standard error.
    pub(super) notes: Vec<String>,
    pub(super) exit: Exit,
}

#[derive(Clone, Copy)]
pub(crate) enum Question<'a> {
    Route { shows_route: bool },
    Certify { shows_route: bool, file: &'a File },
    Moves,
    Explain,
    FirstMoves,
    Escape,
    Distances,
}

pub(super) struct Answerer<'a> {
    pub(super) question: Question<'a>,
    pub(super) style: &'a Style,
    pub(super) reading: &'a ReadOptions,
    pub(super) pool: SolverPool,
}

impl Answerer<'_> {
    pub(super) fn answer_run(&self, run: Vec<Job>) -> Answers {
        let (mut answers, mut worker) = (Answers::default(), self.pool.worker());
        answers.lines.reserve(run.len() * USUAL_LINE);
        for Job { entry, label } in run {
            let parse = |entry: Entry| {
                Ok(entry.parse(self.reading).map_err(|error| error.in_file(&label.path.to_string_lossy()))?)
            };
            match entry.and_then(parse) {
                Ok(board) => self.answer(&board, label, &mut worker, &mut answers),
                Err(failure) => {
                    let own_id = if let Failure::Board(error) = &failure { error.id() } else { None };
                    let id = label.id(own_id).into_owned();
                    self.refuse(&id, failure, &mut answers);
                }
            }
        }
        answers
    }

    fn answer(&self, board: &Board, label: Label, worker: &mut Worker, answers: &mut Answers) {
        let note = |text: &str| format!("{}: {text}", printable(&label.id(board.id())));
        let warnings = board.turn().into_iter().flat_map(|turn| &turn.warnings);
        answers.notes.extend(warnings.map(|warning| format!("warning: {}", note(warning))));

        // A judge's answer has no place for an id or a move.
        let is_bare = !self.style.json && matches!(self.question, Question::Route { .. } | Question::Certify { .. });
        let id = if is_bare { Cow::default() } else { label.id(board.id()) };
        let request = Request::from(board).id(&*id);
        let request = if is_bare { request.wants_move(false) } else { request };
        let is_decided = match self.question {
            Question::Route { shows_route } => worker.solve(request).map(|report| {
                if report.outcome().stop() == Some(Stop::Memory) {
                    answers.notes.push(note(OUT_OF_MEMORY));
                }
                self.style.solved(&mut answers.lines, &report, board.format(), label.number, shows_route);
                report.outcome().is_decided()
            }),
            Question::Certify { shows_route, .. } => worker.certify(request).map(|report| {
                let certificate = report.certificate();
                answers.certificates.extend([certificate.unwrap_or(certify::NONE), "\n"]);
                answers.notes.extend(certificate.err().map(|why| note(&format!("no certificate: {why}"))));
                self.style.certified(&mut answers.lines, &report, board.format(), label.number, shows_route);
                certificate.is_ok()
            }),
            Question::Moves => worker.moves(request).map(|report| {
                self.style.moves(&mut answers.lines, &report);
                report.is_decided()
            }),
            Question::Explain => worker.explain(request).map(|report| {
                self.style.explained(&mut answers.lines, &report);
                report.report().outcome().is_decided()
            }),
            Question::FirstMoves => {
                let reports = worker.first_moves(request);
                let is_decided = reports.iter().flatten().all(|(_, report)| report.outcome().is_decided());
                let by_move = reports.map(|reports| reports.into_iter().collect::<BTreeMap<_, _>>());
                field_line(&mut answers.lines, &id, "first_moves", by_move).map(|_| is_decided)
            }
            Question::Escape => field_line(&mut answers.lines, &id, "escape", worker.escape(request)),
            Question::Distances => field_line(&mut answers.lines, &id, "distances", worker.distances(request)),
        };
        match is_decided {
            Ok(true) => {}
            Ok(false) => answers.exit = answers.exit.max(Exit::Undecided),
            Err(error) => self.refuse(&id, Failure::about(&*label.id(None), error), answers),
        }
    }

    fn refuse(&self, id: &str, failure: Failure, answers: &mut Answers) {
        self.style.invalid(&mut answers.lines, id, &failure);
        answers.failures.push(failure);
        if let Question::Certify { .. } = self.question {
            answers.certificates.extend([certify::NONE, "\n"]);
        }
    }
}
