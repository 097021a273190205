//! A report with its proof, and what the checker makes of one.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::task::Task;
use super::{Report, Request, RequestError};
use crate::Status;
use crate::certify::{Refusal, Uncertified, certify_within, verify};

/// A [`Report`] with its certificate. It serialises as the report, with the fields `certificate` and `uncertified`.
#[derive(Clone, Debug, Serialize)]
#[must_use]
pub struct CertifyReport<'a> {
    #[serde(flatten)]
    report: Report<'a>,
    #[serde(flatten, serialize_with = "proof_fields")]
    certificate: Result<String, Uncertified>,
}

fn proof_fields<S: Serializer>(certificate: &Result<String, Uncertified>, serializer: S) -> Result<S::Ok, S::Error> {
    let mut fields = serializer.serialize_map(None)?;
    fields.serialize_entry("certificate", &certificate.as_ref().ok())?;
    fields.serialize_entry("uncertified", &certificate.as_ref().err().map(Uncertified::to_string))?;
    fields.end()
}

impl<'a> CertifyReport<'a> {
    /// What [`Session::solve`](super::Session::solve) reports.
    pub fn report(&self) -> &Report<'a> {
        &self.report
    }

    /// One line of text, which the checker has accepted.
    ///
    /// # Errors
    /// Why there is none.
    pub fn certificate(&self) -> Result<&str, &Uncertified> {
        self.certificate.as_deref()
    }
}

/// What a certificate proves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verified {
    /// `Optimal` or `Unreachable`.
    pub status: Status,
    /// The fewest moves, if there is a route.
    pub moves: Option<usize>,
}

impl Task<'_> {
    pub(super) fn certify<'r>(&mut self, request: Request<'r>) -> Result<CertifyReport<'r>, RequestError> {
        let (advised, puzzle) = (self.advise(request), self.puzzle_of(request));
        let outcome = self.outcome(&puzzle.view())?;
        let certificate = certify_within(&puzzle, &outcome, &mut self.budget);
        Ok(CertifyReport { report: self.report(request, outcome, advised), certificate })
    }

    pub(super) fn verify(&mut self, request: Request, certificate: &str) -> Result<Verified, Refusal> {
        let moves = verify(&self.puzzle_of(request), certificate)?.filter(|&moves| !request.is_too_late(moves));
        Ok(Verified { status: if moves.is_some() { Status::Optimal } else { Status::Unreachable }, moves })
    }
}
