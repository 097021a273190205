//! The functions that search. Each returns its report as JSON.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use js_sys::Function;
use serde::Serialize;
use snakepath::front_end::Settings;
use snakepath::request::{Request, RequestError, Session};
use snakepath::{Limits, Progress};
use wasm_bindgen::prelude::*;

use crate::errors::{Thrown, invalid};
use crate::options::Options;
use crate::values::{route, to_json};

/// Runs `work` in a session whose scratch is kept from one call to the next.
pub(crate) fn in_session<T>(
    options: &Options,
    on_progress: Option<Function>,
    work: impl FnOnce(&mut Session) -> Thrown<T>,
) -> Thrown<T> {
    thread_local!(static KEPT: Cell<Option<Box<Session>>> = const { Cell::new(None) });
    let (mut solving, thrown) = (options.settings.solving.clone(), on_progress.as_ref().map(|_| Arc::default()));
    if let Some((callback, thrown)) = on_progress.zip(thrown.clone()) {
        solving = solving.map_limits(|limits| watched(limits, callback, thrown));
    }
    let mut session = KEPT.take().unwrap_or_default();
    session.set_options(solving);
    let result = work(&mut session);
    KEPT.set(Some(session));
    thrown.and_then(|thrown| thrown.get().cloned()).map_or(result, Err)
}

/// Limits that call `callback`. The search stops if that returns `false`, or throws, which is then `caught`.
fn watched(limits: Limits, callback: Function, caught: Arc<OnceLock<JsValue>>) -> Limits {
    let stop = Arc::new(AtomicBool::new(false));
    let limits = limits.cancel(Arc::clone(&stop));
    let watcher = move |Progress { lower_bound, moves, nodes, .. }| {
        let reply = callback.call3(&JsValue::UNDEFINED, &lower_bound.into(), &moves.into(), &(nodes as f64).into());
        if reply.map_err(|error| caught.set(error)).map_or(true, |reply| reply == false) {
            stop.store(true, Relaxed);
        }
    };
    limits.watch(watcher)
}

/// Answers the question with this name; see [`Scope::QUESTIONS`](snakepath::front_end::Scope::QUESTIONS). `claim` is the route for
/// `check`, and the certificate for `verify`.
#[wasm_bindgen]
pub fn ask(
    question: &str,
    text: &str,
    claim: &str,
    options: &Options,
    on_progress: Option<Function>,
) -> Thrown<String> {
    let board = options.board(text, Settings::needs_no_apple(question))?;
    // The page's first load shows no move to play, and is much smaller without the means to choose one.
    let request = if cfg!(feature = "whole") {
        Request::from(&board)
    } else {
        Request::new(board.puzzle()).id(board.id()).turn(board.turn())
    };
    in_session(options, on_progress, |session| match question {
        "solve" => reported(session.solve(request)),
        #[cfg(feature = "whole")]
        "first_moves" => reported(session.first_moves(request)),
        #[cfg(feature = "whole")]
        "moves" => reported(session.moves(request)),
        "explain" => reported(session.explain(request)),
        #[cfg(feature = "whole")]
        "certify" => reported(session.certify(request)),
        #[cfg(feature = "whole")]
        "verify" => to_json(&session.verify(request, claim).map_err(invalid)?),
        "check" => reported(session.check(request, &route(claim)?)),
        #[cfg(feature = "whole")]
        "escape" => reported(session.escape(request)),
        "distances" => reported(session.distances(request)),
        _ => Err(invalid(format_args!("this module cannot answer `{question}`"))),
    })
}

pub(crate) fn reported(report: Result<impl Serialize, RequestError>) -> Thrown<String> {
    to_json(&report.map_err(invalid)?)
}
